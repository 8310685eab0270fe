package dev.tributary.runtime.spill;

import dev.tributary.data.Batch;
import dev.tributary.data.StoredForm;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import dev.tributary.spec.Internal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Packs a row's values side by side, so that fetching it costs one cache miss. Safe for any thread.
 *
 * <pre>
 * where each value held as bytes ends | the other values, in 4 or 8 bytes | a NULL bit for each column | those bytes
 * </pre>
 */
@Internal
public final class RowLayout {
    private final @Nullable StoredForm form;
    private final List<Type> types;
    private final int[] slots;
    private final int[] byteColumns;
    private final int nullBits;
    private final int fixedLength;

    /** Packs every column by itself, so any layout of the same types can unpack its rows. */
    public RowLayout(List<Type> types) {
        this(null, types);
    }

    /** Packs each run of raw fields that the sample has as one value, and origins if it has them. Only this same layout can unpack those. */
    public static RowLayout like(Batch sample, List<Type> types) {
        StoredForm form = new StoredForm(types, sample);
        return new RowLayout(form.isNeeded() ? form : null, form.storedTypes());
    }

    private RowLayout(@Nullable StoredForm form, List<Type> types) {
        this.form = form;
        this.types = List.copyOf(types);
        byteColumns = IntStream.range(0, types.size())
                .filter(column -> types.get(column).isHeldInBytes())
                .toArray();
        slots = new int[types.size()];
        int nextEnd = 0;
        int nextValue = byteColumns.length * Integer.BYTES;
        for (int column = 0; column < slots.length; column++) {
            if (types.get(column).isHeldInBytes()) {
                slots[column] = nextEnd;
                nextEnd += Integer.BYTES;
            } else {
                slots[column] = nextValue;
                nextValue += types.get(column).isNarrow() ? Integer.BYTES : Long.BYTES;
            }
        }
        nullBits = nextValue;
        fixedLength = nullBits + types.size() / Byte.SIZE + 1;
    }

    /** Where the first value held as bytes starts in a row. */
    public int firstBytesOffset() {
        return fixedLength;
    }

    /** The length of that value, in the row that starts at {@code row}. */
    public int firstBytesLength(byte[] block, int row) {
        return Words.getInt(block, row) - fixedLength;
    }

    /** The length of the row that starts at {@code row}. */
    public int rowLength(byte[] block, int row) {
        return byteColumns.length == 0
                ? fixedLength
                : Words.getInt(block, row + (byteColumns.length - 1) * Integer.BYTES);
    }

    /** The values that are packed for some rows. */
    public Batch stored(Batch rows) {
        return form == null ? rows : form.store(rows);
    }

    /** The packed length of some {@link #stored} rows. */
    public long measure(Batch batch) {
        long length = (long) batch.size() * fixedLength;
        for (int column : byteColumns) {
            length += batch.column(column).byteCount();
        }
        return length;
    }

    /** Packs rows into a block of their own. */
    public RowBlock pack(Batch rows) {
        Batch batch = stored(rows);
        RowBlock block = RowBlock.allocate(Math.toIntExact(measure(batch)), batch.size());
        pack(batch, block.bytes(), 0);
        return block;
    }

    /** Packs {@link #stored} rows from {@code offset} on, and returns their starts. It may overwrite {@link Words#PADDING} bytes more. */
    public int[] pack(Batch batch, byte[] out, int offset) {
        Vector[] inBytes = new Vector[byteColumns.length];
        Arrays.setAll(inBytes, at -> batch.column(byteColumns[at]));
        // Copies run over into the next row, so these go first.
        int[] starts = packBytes(inBytes, batch.size(), out, offset);
        for (int column = 0; column < slots.length; column++) {
            Vector values = batch.column(column);
            if (types.get(column).isNarrow()) {
                packInts(values, out, starts, slots[column]);
            } else if (!types.get(column).isHeldInBytes()) {
                packLongs(values, out, starts, slots[column]);
            }
            if (values.mayHaveNulls()) {
                packNulls(values, out, starts, column);
            }
        }
        return starts;
    }

    /** The batch shares the block's bytes. */
    public Batch unpack(RowBlock block) {
        byte[] bytes = block.bytes();
        int[] starts = new int[block.rows()];
        long[][] spans = new long[byteColumns.length][starts.length];
        int anyNulls = findValues(bytes, starts, spans);
        Vector[] columns = new Vector[slots.length];
        for (int column = 0; column < columns.length; column++) {
            int nullByte = nullBits + column / Byte.SIZE;
            anyNulls = column > 0 && column % Byte.SIZE == 0 ? union(bytes, starts, nullByte) : anyNulls;
            int bit = 1 << (column % Byte.SIZE);
            boolean[] nulls = (anyNulls & bit) == 0 ? null : unpackNulls(bytes, starts, nullByte, bit);
            Type type = types.get(column);
            int slot = slots[column];
            columns[column] = type.isHeldInBytes()
                    ? new Vector(starts.length, spans[slot / Integer.BYTES], nulls, bytes)
                    : new Vector(
                            starts.length,
                            type.isNarrow() ? unpackInts(bytes, starts, slot) : unpackLongs(bytes, starts, slot),
                            nulls);
        }
        Batch stored = new Batch(starts.length, columns);
        return form == null ? stored : form.restore(stored);
    }

    private int[] packBytes(Vector[] columns, int rows, byte[] out, int offset) {
        int[] starts = new int[rows];
        for (int row = 0, start = offset; row < rows; row++) {
            starts[row] = start;
            start += packRow(columns, row, out, start);
        }
        return starts;
    }

    /** Returns the row's length. */
    private int packRow(Vector[] columns, int row, byte[] out, int start) {
        int cleared = nullBits;
        do {
            Words.put(out, start + cleared, 0);
            cleared += Long.BYTES;
        } while (cleared < fixedLength);
        int end = fixedLength;
        for (int column = 0; column < columns.length; column++) {
            Vector values = columns[column];
            Words.copy(values.bytes(), values.start(row), out, start + end, values.length(row));
            end += values.length(row);
            Words.putInt(out, start + column * Integer.BYTES, end);
        }
        return end;
    }

    private static void packInts(Vector values, byte[] out, int[] starts, int slot) {
        for (int row = 0; row < starts.length; row++) {
            Words.putInt(out, starts[row] + slot, (int) values.getLong(row));
        }
    }

    private static void packLongs(Vector values, byte[] out, int[] starts, int slot) {
        for (int row = 0; row < starts.length; row++) {
            Words.put(out, starts[row] + slot, values.getLong(row));
        }
    }

    private void packNulls(Vector values, byte[] out, int[] starts, int column) {
        for (int row = 0; row < starts.length; row++) {
            if (values.isNull(row)) {
                out[starts[row] + nullBits + column / Byte.SIZE] |= (byte) (1 << (column % Byte.SIZE));
            }
        }
    }

    /** Fills in the start of each row and the spans of its bytes. Returns the union of the first eight NULL bits. */
    private int findValues(byte[] bytes, int[] starts, long[][] spans) {
        int anyNulls = 0;
        for (int row = 0, start = 0; row < starts.length; row++) {
            starts[row] = start;
            anyNulls |= bytes[start + nullBits];
            start += findSpans(bytes, start, spans, row);
        }
        return anyNulls;
    }

    /** Returns the row's length. */
    private int findSpans(byte[] bytes, int start, long[][] spans, int row) {
        int from = fixedLength;
        for (int column = 0; column < spans.length; column++) {
            int to = Words.getInt(bytes, start + column * Integer.BYTES);
            spans[column][row] = Vector.span(start + from, to - from);
            from = to;
        }
        return from;
    }

    private static int union(byte[] bytes, int[] starts, int at) {
        int bits = 0;
        for (int start : starts) {
            bits |= bytes[start + at];
        }
        return bits;
    }

    private static boolean[] unpackNulls(byte[] bytes, int[] starts, int at, int bit) {
        boolean[] nulls = new boolean[starts.length];
        for (int row = 0; row < starts.length; row++) {
            nulls[row] = (bytes[starts[row] + at] & bit) != 0;
        }
        return nulls;
    }

    private static long[] unpackInts(byte[] bytes, int[] starts, int slot) {
        long[] values = new long[starts.length];
        for (int row = 0; row < starts.length; row++) {
            values[row] = Words.getInt(bytes, starts[row] + slot);
        }
        return values;
    }

    private static long[] unpackLongs(byte[] bytes, int[] starts, int slot) {
        long[] values = new long[starts.length];
        for (int row = 0; row < starts.length; row++) {
            values[row] = Words.get(bytes, starts[row] + slot);
        }
        return values;
    }
}
