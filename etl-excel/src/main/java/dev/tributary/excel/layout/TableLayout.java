package dev.tributary.excel.layout;

import dev.tributary.excel.cells.Area;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * Where the columns are on one sheet.
 *
 * @param sheetColumns the sheet's column for each of the source's
 * @param table the rows under the header, and the columns outside which a value would be lost unseen
 * @param header null if there is none
 */
@SuppressWarnings("ArrayRecordComponent")
public record TableLayout(
        int[] sheetColumns, Area table, @Nullable Header header) {
    boolean reads(int column) {
        return ArrayUtils.contains(sheetColumns, column);
    }
}
