package dev.tributary.component.excel.read;

import dev.tributary.component.excel.cells.Area;

/**
 * Where the columns are on one sheet.
 *
 * @param sheetColumns the sheet's column for each of the source's
 * @param table the rows under the header, and the columns outside which a value would be lost unseen
 */
@SuppressWarnings("ArrayRecordComponent")
record Layout(int[] sheetColumns, Area table) {}
