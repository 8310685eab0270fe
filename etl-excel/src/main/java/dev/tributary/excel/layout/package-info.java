/** Finds a table in a workbook: its sheet, its range and its header. */
@NullMarked
package dev.tributary.excel.layout;

import org.jspecify.annotations.NullMarked;
