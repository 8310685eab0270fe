/** Moves packed rows between parts, and to the driver, without changing their order. */
@NullMarked
package dev.tributary.spark.shuffle;

import org.jspecify.annotations.NullMarked;
