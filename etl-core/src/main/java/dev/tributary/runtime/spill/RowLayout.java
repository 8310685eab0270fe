package dev.tributary.runtime.spill;

import dev.tributary.data.Batch;
import dev.tributary.data.Bundling;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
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
public final class RowLayout {
    private final @Nullable Bundling bundling;
    private final List<Type> types;
    private final int[] slots;
    private final int[] byteColumns;
    private final int nullBits;
    private final int fixedLength;

    public RowLayout(List<Type> types) {
        this(null, types);
    }

    /** Packs each bundle that the sample has as one value. Only this same layout can unpack those. */
    public static RowLayout like(Batch sample, List<Type> types) {
        Bundling bundling = new Bundling(types, sample);
        return new RowLayout(bundling.storedTypes().size() < types.size() ? bundling : null, bundling.storedTypes());
    }

    private RowLayout(@Nullable Bundling bundling, List<Type> types) {
        this.bundling = bundling;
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
        return bundling == null ? rows : bundling.store(rows);
    }

    /** The packed length of each {@link #stored} row. */
    public int[] measure(Batch batch) {
        int[] lengths = new int[batch.size()];
        Arrays.fill(lengths, fixedLength);
        for (int column : byteColumns) {
            Vector values = batch.column(column);
            for (int row = 0; row < lengths.length; row++) {
                lengths[row] += values.length(row);
            }
        }
        return lengths;
    }

    public RowBlock pack(Batch rows) {
        Batch batch = stored(rows);
        int[] lengths = measure(batch);
        RowBlock block = RowBlock.allocate(Arrays.stream(lengths).sum(), batch.size());
        pack(batch, lengths, block.bytes(), 0);
        return block;
    }

    /** Packs {@link #stored} rows of these lengths from {@code offset} on. It may overwrite {@link Words#PADDING} bytes more. */
    public void pack(Batch batch, int[] lengths, byte[] out, int offset) {
        int[] starts = toStarts(lengths, offset);
        // Copies run over into the next row, so these go first, and the NULL bits are cleared after them.
        packBytes(batch.select(byteColumns), out, starts);
        for (int at = nullBits; at < fixedLength; at++) {
            clear(out, starts, at);
        }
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
    }

    /** The batch shares the block's bytes. */
    public Batch unpack(RowBlock block) {
        byte[] bytes = block.bytes();
        int[] starts = findStarts(block);
        Vector[] columns = new Vector[slots.length];
        int anyNulls = 0;
        for (int column = 0; column < columns.length; column++) {
            int nullByte = nullBits + column / Byte.SIZE;
            anyNulls = column % Byte.SIZE == 0 ? union(bytes, starts, nullByte) : anyNulls;
            int bit = 1 << (column % Byte.SIZE);
            boolean[] nulls = (anyNulls & bit) == 0 ? null : unpackNulls(bytes, starts, nullByte, bit);
            Type type = types.get(column);
            int slot = slots[column];
            columns[column] = type.isHeldInBytes()
                    ? new Vector(starts.length, unpackSpans(bytes, starts, slot), nulls, bytes)
                    : new Vector(
                            starts.length,
                            type.isNarrow() ? unpackInts(bytes, starts, slot) : unpackLongs(bytes, starts, slot),
                            nulls);
        }
        Batch stored = new Batch(starts.length, columns);
        return bundling == null ? stored : bundling.restore(stored);
    }

    private static int[] toStarts(int[] lengths, int offset) {
        int[] starts = new int[lengths.length];
        for (int row = 0, start = offset; row < starts.length; start += lengths[row++]) {
            starts[row] = start;
        }
        return starts;
    }

    private void packBytes(Batch columns, byte[] out, int[] starts) {
        for (int row = 0; row < starts.length; row++) {
            packBytes(columns, row, out, starts[row]);
        }
    }

    private void packBytes(Batch columns, int row, byte[] out, int start) {
        int end = fixedLength;
        for (int column = 0; column < columns.width(); column++) {
            Vector values = columns.column(column);
            Words.copy(values.bytes(), values.start(row), out, start + end, values.length(row));
            end += values.length(row);
            Words.putInt(out, start + column * Integer.BYTES, end);
        }
    }

    private static void clear(byte[] out, int[] starts, int at) {
        for (int start : starts) {
            out[start + at] = 0;
        }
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

    private int[] findStarts(RowBlock block) {
        int[] starts = new int[block.rows()];
        for (int row = 1; row < starts.length; row++) {
            starts[row] = starts[row - 1] + rowLength(block.bytes(), starts[row - 1]);
        }
        return starts;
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

    private long[] unpackSpans(byte[] bytes, int[] starts, int slot) {
        long[] spans = new long[starts.length];
        for (int row = 0; row < starts.length; row++) {
            int from = slot == 0 ? fixedLength : Words.getInt(bytes, starts[row] + slot - Integer.BYTES);
            spans[row] = Vector.span(starts[row] + from, Words.getInt(bytes, starts[row] + slot) - from);
        }
        return spans;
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
