package dev.tributary.excel.cells;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.poi.ss.util.CellReference;
import org.jspecify.annotations.Nullable;

/** A rectangle of cells. Rows and columns count from 1, and both ends are included. */
public record Area(int firstRow, int firstColumn, int lastRow, int lastColumn) {
    public static final int MOST_ROWS = 1 << 20;
    public static final int MOST_COLUMNS = 1 << 14;

    /** Has no last row, since some programs write more rows than Excel opens. */
    public static final Area WHOLE_SHEET = new Area(1, 1, Integer.MAX_VALUE, MOST_COLUMNS);

    private static final String CORNER = "(?:\\$?([A-Z]{1,3}))?(?:\\$?([1-9]\\d{0,6}))?";
    private static final Pattern SYNTAX = Pattern.compile(CORNER + "(?: *: *" + CORNER + ")?");

    public static Area of(int row, int column) {
        return new Area(row, column, row, column);
    }

    /** Reads {@code B2:D9}, {@code B2:D}, {@code B:D}, {@code 2:9} or {@code B2}; null if it is none of them. */
    public static @Nullable Area read(String text) {
        Matcher parts = SYNTAX.matcher(text.strip().toUpperCase(Locale.ROOT));
        if (!parts.matches()) {
            return null;
        }
        boolean isOneCell = !text.contains(":");
        String left = parts.group(1);
        String top = parts.group(2);
        String right = isOneCell ? left : parts.group(3);
        String bottom = isOneCell ? top : parts.group(4);
        if (isOneCell
                ? left == null || top == null
                : (left == null && top == null) || (right == null && bottom == null)) {
            return null;
        }
        int firstRow = top == null ? 1 : Integer.parseInt(top);
        int lastRow = bottom == null ? WHOLE_SHEET.lastRow : Integer.parseInt(bottom);
        int firstColumn = left == null ? 1 : columnOf(left);
        int lastColumn = right == null ? MOST_COLUMNS : columnOf(right);
        if (Math.max(firstColumn, lastColumn) > MOST_COLUMNS) {
            return null;
        }
        return new Area(
                Math.min(firstRow, lastRow), Math.min(firstColumn, lastColumn),
                Math.max(firstRow, lastRow), Math.max(firstColumn, lastColumn));
    }

    /** A, B, ... Z, AA. */
    public static String letters(int column) {
        return CellReference.convertNumToColString(column - 1);
    }

    public static String nameOf(int row, int column) {
        return letters(column) + row;
    }

    /** The same columns in other rows. */
    public Area rows(int first, int last) {
        return new Area(first, firstColumn, last, lastColumn);
    }

    public boolean hasColumn(int column) {
        return column >= firstColumn && column <= lastColumn;
    }

    public boolean hasRow(int row) {
        return row >= firstRow && row <= lastRow;
    }

    public boolean isWide() {
        return firstColumn < lastColumn;
    }

    public boolean isTall() {
        return firstRow < lastRow;
    }

    /** As {@code B2:D9}. */
    public String reference() {
        return nameOf(firstRow, firstColumn) + ":" + nameOf(lastRow, lastColumn);
    }

    public static int columnOf(String letters) {
        return CellReference.convertColStringToIndex(letters) + 1;
    }
}
