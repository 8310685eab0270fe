/** The components that turn rows into columns and back. */
@NullMarked
package dev.tributary.component.pivot;

import org.jspecify.annotations.NullMarked;
