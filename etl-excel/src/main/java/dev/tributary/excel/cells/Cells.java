package dev.tributary.excel.cells;

import dev.tributary.component.source.Utf8Buffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The cells of some rows of a sheet, as the file has them. A row with nothing to see in it is left out. */
public final class Cells {
    private static final Kind[] KINDS = Kind.values();
    private static final int FORMULA = 0x80;

    private final Area area;
    private final byte @Nullable [] scanned;
    private final Utf8Buffer gathered = new Utf8Buffer(0);
    private int[] numbers = new int[64];
    private int[] ends = new int[64];
    private int[] heads;
    private int[] styles;
    private long[] values;
    private int rows;
    private int count;
    private boolean rowHasValue;

    /** The row being read. Until one gives its number, this counts down from 0: see {@link #placeAfter}. */
    private int number;

    /** Each kind says what a cell's value is. */
    public enum Kind {
        /** A span of {@link #text}. */
        TEXT,
        /** An index of the shared strings. */
        SHARED,
        /** The bits of a double, which the cell's style may make a date. */
        NUMBER,
        BOOLEAN,
        /** Milliseconds since 1970. */
        MOMENT,
        /** Milliseconds. */
        ELAPSED,
        /** The span of its name, such as #N/A. */
        ERROR,
        /** A formula whose result was not saved. */
        UNSAVED
    }

    /**
     * Cells outside the area's columns are dropped.
     *
     * @param scanned what the spans of text are in; null if they come from {@link #gathered}
     */
    public Cells(Area area, byte @Nullable [] scanned, int expectedCells) {
        this.area = area;
        this.scanned = scanned;
        heads = new int[expectedCells + 1];
        styles = new int[expectedCells + 1];
        values = new long[expectedCells + 1];
    }

    /** Begins the row that follows the last. */
    public void beginRow() {
        endRow();
        number += number > 0 ? 1 : -1;
    }

    public void numberRow(int rowNumber) {
        number = rowNumber;
    }

    /** {@code isBlank} says that it is empty text, which does not make its row one with values. */
    @SuppressWarnings("EnumOrdinal")
    public void add(int column, Kind kind, int style, long value, boolean isBlank) {
        if (!area.hasColumn(column)) {
            return;
        }
        if (count == values.length) {
            heads = Arrays.copyOf(heads, 2 * count);
            styles = Arrays.copyOf(styles, 2 * count);
            values = Arrays.copyOf(values, 2 * count);
        }
        heads[count] = column << Byte.SIZE | kind.ordinal();
        styles[count] = style;
        values[count++] = value;
        rowHasValue |= !isBlank;
    }

    /** Says that the cell just added, if it is in this column, is the saved result of a formula. */
    public void markResult(int column) {
        if (count > firstCell(rows) && column(count - 1) == column) {
            heads[count - 1] |= FORMULA;
        }
    }

    public void endRow() {

        if (!rowHasValue) {
            count = firstCell(rows);
            return;
        }
        if (rows == ends.length) {
            numbers = Arrays.copyOf(numbers, 2 * rows);
            ends = Arrays.copyOf(ends, 2 * rows);
        }
        numbers[rows] = number;
        ends[rows++] = count;
        rowHasValue = false;
    }

    /** Where a format that has no bytes to point into puts its text. */
    public Utf8Buffer gathered() {
        return gathered;
    }

    /** Numbers the rows that only follow on from the block before. Takes and returns the number of a block's last row. */
    public int placeAfter(int previous) {
        for (int row = 0; row < rows && numbers[row] <= 0; row++) {
            numbers[row] = previous - numbers[row];
        }
        number = number > 0 ? number : previous - number;
        return number;
    }

    public int rows() {
        return rows;
    }

    public int number(int row) {
        return numbers[row];
    }

    /** A row's cells end where those of the next begin. */
    public int firstCell(int row) {
        return row == 0 ? 0 : ends[row - 1];
    }

    public int column(int cell) {
        return heads[cell] >>> Byte.SIZE;
    }

    public Kind kind(int cell) {
        return KINDS[heads[cell] & (FORMULA - 1)];
    }

    public boolean isText(int cell) {
        return kind(cell) == Kind.TEXT || kind(cell) == Kind.SHARED;
    }

    public boolean isResult(int cell) {
        return (heads[cell] & FORMULA) != 0;
    }

    public int style(int cell) {
        return styles[cell];
    }

    public long value(int cell) {
        return values[cell];
    }

    public double asDouble(int cell) {
        return Double.longBitsToDouble(values[cell]);
    }

    public byte[] text() {
        return scanned == null ? gathered.bytes() : scanned;
    }
}
