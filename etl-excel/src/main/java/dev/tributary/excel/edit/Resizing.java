package dev.tributary.excel.edit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.excel.cells.Area;
import dev.tributary.excel.cells.Unreadable;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Makes the ranges that covered all the rows of a replaced sheet cover all its new ones. */
final class Resizing {
    /** The first under a header. A range cannot be empty, so this row counts even if there is none. */
    static final int FIRST_DATA_ROW = 2;

    private final String shown;
    private final Map<String, Change> changes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private record Change(OldSheet old, Area now, ShortRanges shortRanges) {

        boolean isCoveredBy(Area area) {
            return area.firstRow() <= FIRST_DATA_ROW && area.lastRow() >= Math.max(FIRST_DATA_ROW, old.lastDataRow());
        }

        /** Whether it covered all the rows of a table that began lower down than the new one does. */
        boolean strands(Area area) {
            return area.firstRow() > FIRST_DATA_ROW
                    && (area.firstRow() == old.headerRow || area.firstRow() == old.headerRow + 1)
                    && area.isTall()
                    && area.lastRow() >= old.lastDataRow();
        }

        /** A range that left room for more rows keeps it. */
        Area follow(Area area, boolean takesColumns, int leastRow) {
            boolean leftRoom = area.lastRow() > Math.max(FIRST_DATA_ROW, old.lastRow);
            int lastRow = Math.max(now.lastRow(), leftRoom ? area.lastRow() : leastRow);
            boolean isWhole = takesColumns
                    && area.firstRow() == 1
                    && area.firstColumn() == 1
                    && area.lastColumn() == old.lastColumn;
            int lastColumn = isWhole ? now.lastColumn() : area.lastColumn();
            return isCoveredBy(area) ? new Area(area.firstRow(), area.firstColumn(), lastRow, lastColumn) : area;
        }
    }

    Resizing(String shown) {
        this.shown = shown;
    }

    void add(NewSheet sheet, int shortEnd) {
        changes.put(sheet.name, new Change(sheet.old, sheet.table(), new ShortRanges(shortEnd)));
    }

    /** Every formula comes here before any is resized. {@code copies} is the number of rows below that share it. */
    void see(List<Reference> formula, String sheet, int copies) {
        for (Reference reference : formula) {
            Change change = changes.get(requireNonNullElse(reference.sheets(), sheet));
            if (change != null && reference.isRange()) {
                change.shortRanges.see(reference, change.isCoveredBy(requireNonNull(reference.area())), copies);
            }
        }
    }

    /** What the next run must be given as {@code shortEnd}, or 0 if the sheet's rows tell it. */
    int shortEndOf(String sheet) {
        Change change = requireNonNull(changes.get(sheet));
        return change.shortRanges.end() >= change.now.lastRow() ? change.shortRanges.end() : 0;
    }

    /** For a formula that is on {@code sheet}. */
    String inFormula(String formula, String sheet) {
        return Reference.resizeAll(formula, reference -> {
            Area area = requireNonNull(reference.area());
            Change change = changes.get(requireNonNullElse(reference.sheets(), sheet));
            return change == null || !reference.isRange() || change.shortRanges.has(reference)
                    ? area
                    : change.follow(area, false, change.shortRanges.end() + 1);
        });
    }

    /** For ranges that stand for a table. One that had all the old columns, with their header, gets all the new. */
    String ofTable(String ranges, String sheet) {
        return Reference.resizeAll(ranges, reference -> {
            Area area = requireNonNull(reference.area());
            Change change = changes.get(requireNonNullElse(reference.sheets(), sheet));
            return change == null ? area : change.follow(area, true, 0);
        });
    }

    /** A range for so many rows of the old sheet would silently hide new ones from whatever reads through it. */
    void requireWhole(String what, String sheet, Area area) {
        Change change = changes.get(sheet);
        if (change != null && area.isTall() && area.lastRow() < Area.MOST_ROWS && !change.isCoveredBy(area)) {
            throw refusal(what + " covers only rows " + area.firstRow() + " to " + area.lastRow() + " of the sheet "
                    + Wording.quoted(sheet)
                    + ", and would not follow the new rows. Make it whole columns, such as $A:$C");
        }
    }

    /** For a cell's formula that would be calculated without complaint, but from other cells than its author meant. */
    void refuseMisled(Reference reference, String sheet, int row, int column) {
        Area area = reference.area();
        Change change = reference.sheets() == null ? null : changes.get(reference.sheets());
        if (area == null || change == null) {
            return;
        }
        boolean readsTotals = change.old.hasTotals && area.firstRow() == change.old.lastRow;
        if (readsTotals || change.strands(area)) {
            throw refusal("the formula in cell " + Area.nameOf(row, column) + " of the sheet " + Wording.quoted(sheet)
                    + " reads " + reference.text() + " of the sheet "
                    + Wording.quoted(requireNonNull(reference.sheets()))
                    + (readsTotals
                            ? ", in its row of totals, which would be lost"
                            : ", whose new rows begin at the top")
                    + ". Make it read whole columns, such as $B:$B");
        }
    }

    private RunFailure refusal(String reason) {
        return Unreadable.because(shown, reason + ", or " + WorkbookEditor.OR_DROP);
    }
}
