package dev.tributary.excel.layout;

import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.excel.cells.Cells;
import dev.tributary.excel.cells.Workbook;
import java.util.BitSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Numbers the rows of a sheet's blocks as they come, and holds them to rising order and to one value for each cell. */
public final class RowNumbering {
    private final SelectedSheet selection;
    private final BitSet seen = new BitSet();
    private int lastBegun;
    private int lastWithValues;

    public RowNumbering(SelectedSheet selection) {
        this.selection = selection;
    }

    /** The next block, read and numbered on this thread; null at the end. */
    public @Nullable Cells next(Workbook.Blocks blocks) {
        Supplier<Cells> block = blocks.next();
        return block == null ? null : add(block.get());
    }

    /** The number of the last row so far, even if that is empty. */
    int last() {
        return lastBegun;
    }

    public Cells add(Cells cells) {
        lastBegun = cells.placeAfter(lastBegun);

        for (int row = 0; row < cells.rows(); row++) {
            if (cells.number(row) <= lastWithValues) {
                throw damaged(selection.ofRow(cells.number(row)), "the row is stored after row " + lastWithValues);
            }
            refuseRepeats(cells, row);
            lastWithValues = cells.number(row);
        }
        return cells;
    }

    /** Cells that are only out of order lose nothing. */
    private void refuseRepeats(Cells cells, int row) {
        seen.clear();
        for (int cell = cells.firstCell(row); cell < cells.firstCell(row + 1); cell++) {
            if (seen.get(cells.column(cell))) {
                throw damaged(selection.ofCell(cells.number(row), cells.column(cell)), "the cell is stored twice");
            }
            seen.set(cells.column(cell));
        }
    }

    private static RunFailure damaged(Position position, String detail) {
        return RunFailure.data(
                position, "this workbook is damaged: " + detail + ". Open it in Excel and save it again.");
    }
}
