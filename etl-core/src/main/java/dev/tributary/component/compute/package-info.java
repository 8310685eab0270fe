/** The transforms that compute with expressions, row by row. */
@NullMarked
package dev.tributary.component.compute;

import org.jspecify.annotations.NullMarked;
