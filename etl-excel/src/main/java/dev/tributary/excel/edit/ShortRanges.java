package dev.tributary.excel.edit;

import static java.util.Objects.requireNonNull;

import dev.tributary.excel.cells.Area;
import java.util.BitSet;

/**
 * The ranges of formulas that are meant to cover only some rows of a replaced sheet, as a top five or a running total
 * does. After a small load they cover all that are left. So the workbook remembers where they end, and the ranges that
 * follow the rows stay longer than that.
 */
final class ShortRanges {
    /** A hidden name of the sheet, for a cell in the row where they end. */
    static final String NAME = "_tributary.short.ranges";

    /** A running total begins with the first row or two. */
    private static final int FIRST_RUNNING_END = Resizing.FIRST_DATA_ROW + 1;

    private final BitSet runningEnds = new BitSet();
    private final int oldEnd;
    private int end;

    ShortRanges(int oldEnd) {
        this.oldEnd = oldEnd;
    }

    /** Formulas come from the top down. */
    void see(Reference range, boolean coversRows, int copies) {
        Area area = requireNonNull(range.area());
        if (area.firstRow() > Resizing.FIRST_DATA_ROW || area.lastRow() >= Area.MOST_ROWS) {
            return;
        }
        if (range.fixedRows() == 1
                && (copies > 0 || area.lastRow() <= FIRST_RUNNING_END || runningEnds.get(area.lastRow() - 1))) {
            runningEnds.set(area.lastRow(), area.lastRow() + copies + 1);
        }
        if (!moves(range, area.lastRow())) {
            // One that follows must not shrink to where it would seem to move.
            int moving =
                    range.fixedRows() == 1 ? FIRST_RUNNING_END : moves(range, area.firstRow()) ? area.firstRow() : 0;
            end = Math.max(end, coversRows && area.lastRow() > oldEnd ? moving : area.lastRow());
        }
    }

    boolean has(Reference range) {
        int last = requireNonNull(range.area()).lastRow();
        return last <= oldEnd || moves(range, last);
    }

    int end() {
        return end;
    }

    /** Whether it is one of those that a formula gives as it is copied down. */
    private boolean moves(Reference range, int last) {
        Area area = requireNonNull(range.area());
        return range.fixedRows() == 1
                ? last <= FIRST_RUNNING_END || runningEnds.get(last)
                : range.fixedRows() == 0 && area.isWide() && last == area.firstRow();
    }
}
