/** The parts of an .xlsx file that is being written: those that change, and those that are copied as they are packed. */
@NullMarked
package dev.tributary.excel.parts;

import org.jspecify.annotations.NullMarked;
