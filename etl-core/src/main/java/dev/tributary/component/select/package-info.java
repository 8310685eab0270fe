/** Components that only choose columns or drop rows. */
@NullMarked
package dev.tributary.component.select;

import org.jspecify.annotations.NullMarked;
