package dev.tributary.excel.read;

import dev.tributary.excel.cells.Area;
import org.jspecify.annotations.Nullable;

/**
 * Where the columns are on one sheet.
 *
 * @param sheetColumns the sheet's column for each of the source's
 * @param table the rows under the header, and the columns outside which a value would be lost unseen
 * @param header null if there is none
 */
@SuppressWarnings("ArrayRecordComponent")
record TableLayout(int[] sheetColumns, Area table, @Nullable Header header) {}
