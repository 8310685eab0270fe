/** The component that passes rows through the user's Java. */
@NullMarked
package dev.tributary.component.script;

import org.jspecify.annotations.NullMarked;
