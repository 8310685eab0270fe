/** Single values: numbers, days and ticks, and their Java objects. */
@NullMarked
package dev.tributary.data.value;

import org.jspecify.annotations.NullMarked;
