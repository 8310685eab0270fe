/** Turns the cells of a sheet into rows of the declared columns. */
@NullMarked
package dev.tributary.excel.read;

import org.jspecify.annotations.NullMarked;
