package dev.tributary.excel.read;

import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.excel.cells.Cells;

/** Numbers the rows of a sheet's blocks as they come, and holds them to rising order and to one value for each cell. */
final class RowNumbering {
    private final SelectedSheet selection;
    private int lastBegun;
    private int lastWithValues;

    RowNumbering(SelectedSheet selection) {
        this.selection = selection;
    }

    /** Returns the number of the block's last row, even if that is empty. */
    int add(Cells cells) {
        lastBegun = cells.placeAfter(lastBegun);
        Cells.Repeat repeat = cells.firstRepeat();
        for (int row = 0; row < cells.rows(); row++) {
            if (cells.number(row) <= lastWithValues) {
                throw damaged(selection.ofRow(cells.number(row)), "the row is stored after row " + lastWithValues);
            }
            if (repeat != null && repeat.row() == row) {
                throw damaged(selection.ofCell(cells.number(row), repeat.column()), "the cell is stored twice");
            }
            lastWithValues = cells.number(row);
        }
        return lastBegun;
    }

    private static RunFailure damaged(Position position, String detail) {
        return RunFailure.data(
                position, "this workbook is damaged: " + detail + ". Open it in Excel and save it again.");
    }
}
