/** Adds columns from a reference to each row of a stream. */
@NullMarked
package dev.tributary.component.lookup;

import org.jspecify.annotations.NullMarked;
