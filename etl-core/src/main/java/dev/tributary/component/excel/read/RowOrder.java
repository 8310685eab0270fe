package dev.tributary.component.excel.read;

import dev.tributary.component.excel.cells.Cells;
import dev.tributary.diagnostic.RunFailure;

/** Numbers the rows of a sheet's blocks as they come, and holds them to rising order. */
final class RowOrder {
    private final Selection selection;
    private int lastBegun;
    private int lastWithValues;

    RowOrder(Selection selection) {
        this.selection = selection;
    }

    /** Returns the number of the block's last row, even if that is empty. */
    int add(Cells cells) {
        lastBegun = cells.placeAfter(lastBegun);
        for (int row = 0; row < cells.rows(); row++) {
            if (cells.number(row) <= lastWithValues) {
                throw RunFailure.data(
                        selection.ofRow(cells.number(row)),
                        "this workbook is damaged: the row is stored after row " + lastWithValues
                                + ". Open it in Excel and save it again.");
            }
            lastWithValues = cells.number(row);
        }
        return lastBegun;
    }
}
