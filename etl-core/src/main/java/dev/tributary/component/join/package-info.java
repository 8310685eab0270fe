/** The merge join. */
@NullMarked
package dev.tributary.component.join;

import org.jspecify.annotations.NullMarked;
