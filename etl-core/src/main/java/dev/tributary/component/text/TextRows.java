package dev.tributary.component.text;

import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows that a {@link TextLayout} finds in one block, as spans of text. */
public final class TextRows {
    private final long[][] spans;
    private final int mostRows;
    final List<RowFault> faults = new ArrayList<>();
    private final BitSet respelled = new BitSet();
    /** The span of each row, without its line end. */
    private long[] texts;
    /** The line of each row within the block. */
    private int[] lineNumbers;

    private byte[] bytes;
    private int size;
    /** Where the first row that was not read begins. */
    int consumed;

    int lines;
    int emptyRows;
    int repeatedHeaders;

    @Nullable
    Stop stop;

    /** Why the row after the last could not be read. If {@code needsMore}, the next block may complete it. */
    public record Stop(int offset, String reason, boolean needsMore) {
        /** The block ends within a row, which is only ever said of one that is past the limit. */
        public static Stop cutOff(int start) {
            return new Stop(start, "check row-delimiter.", true);
        }
    }

    static TextRows of(Block block, TextLayout layout, int expectedRows) {
        int slots = Arrays.stream(layout.slotOfEachColumn()).max().orElseThrow() + 1;
        TextRows rows = new TextRows(block, slots, expectedRows);
        layout.split(block, rows);
        return rows;
    }

    private TextRows(Block block, int slots, int expectedRows) {
        bytes = block.bytes();
        // Real rows have a byte for each field. Short ones in a wide file must not take memory out of all proportion.
        mostRows = block.length() / slots + 1;
        spans = new long[slots][Math.min(mostRows, expectedRows) + 1];
        texts = new long[spans[0].length];
        lineNumbers = new int[texts.length];
    }

    public boolean isFull() {
        return size >= mostRows;
    }

    /** Sets a field of the row being read. The span 0 is NULL. */
    public void set(int slot, long span) {
        spans[slot][size] = span;
    }

    /**
     * The arrays that {@link #set} writes to, for each of these slots, with a spare one for those that are negative.
     * They hold until they are full.
     */
    public long[][] spansOf(int[] slots) {
        long[][] chosen = new long[slots.length][];
        long[] spare = null;
        for (int at = 0; at < slots.length; at++) {
            spare = slots[at] < 0 && spare == null ? new long[texts.length] : spare;
            chosen[at] = slots[at] < 0 ? spare : spans[slots[at]];
        }
        return chosen;
    }

    /** Accepts the row being read, which ends at {@code end}; the next begins at {@code next}. */
    public void add(int end, int next, int lineCount) {
        texts[size] = Vector.span(consumed, end - consumed);
        lineNumbers[size] = lines;
        consumed = next;
        lines += lineCount;
        if (++size == texts.length) {
            grow();
        }
    }

    /** Accepts a row with no values as NULLs, or skips and counts it. */
    public void addEmpty(boolean keep, int end, int next, int lineCount) {
        if (keep) {
            clearRow();
            add(end, next, lineCount);
        } else {
            emptyRows++;
            pass(next, lineCount);
        }
    }

    /** Accepts the row being read, as a row error if it is malformed. */
    public void add(@Nullable String malformation, int end, int next, int lineCount) {
        if (malformation != null) {
            clearRow();
            faults.add(RowFault.malformed(size, malformation));
        }
        add(end, next, lineCount);
    }

    /** Passes over text that is no row, not even an empty one. */
    public void pass(int next, int lineCount) {
        consumed = next;
        lines += lineCount;
    }

    public void stop(Stop why) {
        stop = why;
    }

    /** Takes back the row that has the stop's place in it, and all after it, unless an earlier stop comes first. */
    public void stopBefore(Stop why) {
        if (stop != null && !stop.needsMore && stop.offset < why.offset) {
            return;
        }
        while (size > 0 && endOf(size - 1) >= why.offset) {
            size--;
            consumed = startOf(size);
            lines = lineOf(size);
        }
        faults.removeIf(fault -> fault.row() >= size);
        stop = why;
    }

    /** For a layout that had to move the text to a larger array. */
    public void useBytes(byte[] larger) {
        bytes = larger;
    }

    /** Notes that a field has quotes where we would write none, or none where we would. */
    public void respell(int slot) {
        respelled.set(slot);
    }

    public void respellAll() {
        respelled.set(0, spans.length);
    }

    /** The columns whose slots were respelled. */
    BitSet respelled(int[] slotOfColumn) {
        BitSet columns = new BitSet();
        for (int column = 0; column < slotOfColumn.length; column++) {
            columns.set(column, respelled.get(slotOfColumn[column]));
        }
        return columns;
    }

    /** Each row as it stands in the file. */
    Vector text() {
        return new Vector(size, texts, null, bytes);
    }

    public int size() {
        return size;
    }

    int startOf(int row) {
        return Vector.startOf(texts[row]);
    }

    int endOf(int row) {
        return startOf(row) + Vector.lengthOf(texts[row]);
    }

    int lineOf(int row) {
        return lineNumbers[row];
    }

    /** A column of text for each slot. */
    Batch toBatch() {
        Vector[] columns = new Vector[spans.length];
        for (int slot = 0; slot < columns.length; slot++) {
            columns[slot] = Vector.ofSpans(size, spans[slot], bytes);
        }
        return new Batch(size, columns);
    }

    private void clearRow() {
        for (long[] column : spans) {
            column[size] = 0;
        }
    }

    private void grow() {
        texts = Arrays.copyOf(texts, 2 * size);
        lineNumbers = Arrays.copyOf(lineNumbers, 2 * size);
        Arrays.setAll(spans, slot -> Arrays.copyOf(spans[slot], 2 * size));
    }
}
