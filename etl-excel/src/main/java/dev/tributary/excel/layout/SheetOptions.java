package dev.tributary.excel.layout;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.excel.cells.Area;
import dev.tributary.excel.cells.Range;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import org.jspecify.annotations.Nullable;

/** The attributes that say which cells of a workbook are read, and how. */
public record SheetOptions(
        @Doc("The sheet. By default, the first visible one.") @Nullable
        String sheet,

        @Doc("The cells to read, such as `B3:F20`, `B3:F` or `B:F`, or the name of a range or a table.") @Nullable
        Range range,

        @Doc("Whether a row names the columns. Without one they bind by position.") @Default("true")
        boolean header,

        @Doc("Whether string columns get numbers and dates as their cells display them, such as `00042` or `12%`.")
        @Default("false")
        boolean asDisplayed,

        @Doc("Whether date and time columns take a number that is not formatted as a date, as Excel's count of days.")
        @Default("false")
        boolean serialDates,

        @Doc("Whether a cell that is merged down over several rows gives its value to each, and not only to the first.")
        @Default("false")
        boolean fillMerged,

        @Doc("Whether the saved results of formulas are read even if the workbook marks them as out of date.")
        @Default("false")
        boolean trustFormulas) {
    public SheetOptions {
        if (sheet != null && range != null && range.sheet() != null && !sheet.equalsIgnoreCase(range.sheet())) {
            throw new Mistake("sheet and range name different sheets. Remove one of the names.");
        }
        Area area = range == null ? null : range.area();
        if (header && area != null && area.firstRow() == area.lastRow()) {
            throw new Mistake(
                    "the range has one row, so nothing could follow its header. Write it like B3:F to read down to the last row, or set header=\"false\".");
        }
    }
}
