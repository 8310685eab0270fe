package dev.tributary.component.fixed;

import dev.tributary.component.text.Separator;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import org.jspecify.annotations.Nullable;

/** What stands between fixed-width rows; it is null for {@code none}. */
public record RowDelimiter(@Nullable Separator separator) {
    /** Keeps a row of four-byte characters within what a text file's reader takes. */
    private static final int WIDEST_ROW = 1_000_000;

    public static RowDelimiter parse(String written) {
        return new RowDelimiter(written.equalsIgnoreCase("none") ? null : Separator.parse(written));
    }

    /** Checks one column's width; {@code end} is the characters in the row up to the end of that column. */
    static void checkWidth(String name, @Nullable Integer width, long end, boolean isLast, boolean rowsAreDelimited) {
        String column = "column \"" + name + "\"";
        if (width == null && !isLast) {
            throw new Mistake(column + " has no width, which only the last may lack. Add width=\"...\".");
        }
        if (width == null && !rowsAreDelimited) {
            throw new Mistake(
                    column + " has no width, and with row-delimiter=\"none\" nothing else ends it. Add width=\"...\".");
        }
        if (width != null && width == 0) {
            throw new Mistake(column + " has a width of 0. Give it at least 1.");
        }
        if (end > WIDEST_ROW) {
            throw new Mistake(column + " ends past the limit of " + Wording.count(WIDEST_ROW, "character")
                    + " in a row. Check the widths.");
        }
    }
}
