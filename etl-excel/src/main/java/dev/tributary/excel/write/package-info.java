/** Turns rows into the XML of a sheet, on the workers. */
@NullMarked
package dev.tributary.excel.write;

import org.jspecify.annotations.NullMarked;
