package dev.tributary.component.cache;

import dev.tributary.data.Batch;
import dev.tributary.data.Schema;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.runtime.spill.RowBlock;
import java.util.Arrays;
import java.util.Objects;

/**
 * Rows as a cache file holds them: a NULL bit for each column, and then each value that is not NULL. This is apart from
 * the layout of spilled rows, which is free to change. Safe for any thread.
 */
final class CacheRows {
    private static final int COUNTED = 0;

    /** The bytes of each column's values, or {@link #COUNTED} if each has its length before it. */
    private final int[] widths;

    private final int nullBytes;

    /** Rows one after another, and where each ends. */
    @SuppressWarnings("ArrayRecordComponent")
    record Encoded(byte[] bytes, int[] ends) {}

    CacheRows(Schema schema) {
        widths = schema.types().stream()
                .mapToInt(type -> type.isHeldInBytes() ? COUNTED : type.isNarrow() ? Integer.BYTES : Long.BYTES)
                .toArray();
        nullBytes = (widths.length + Byte.SIZE - 1) / Byte.SIZE;
    }

    Encoded encode(Batch batch) {
        long most = batch.valueBytes() + (long) batch.size() * nullBytes;
        if (most > CacheFormat.LONGEST_FRAME - CacheFormat.FRAME_BYTES) {
            throw RunFailure.data(
                    null, "a row is too large for a cache file, whose limit is 1 GB. Drop its largest columns.");
        }
        byte[] out = new byte[(int) most + Words.PADDING];
        int[] ends = new int[batch.size()];
        for (int row = 0, at = 0; row < ends.length; row++) {
            at = encodeRow(batch, row, out, at);
            ends[row] = at;
        }
        return new Encoded(out, ends);
    }

    private int encodeRow(Batch batch, int row, byte[] out, int start) {
        int at = start + nullBytes;
        Arrays.fill(out, start, at, (byte) 0);
        for (int column = 0; column < widths.length; column++) {
            Vector values = batch.column(column);
            if (values.isNull(row)) {
                out[start + column / Byte.SIZE] |= (byte) (1 << (column % Byte.SIZE));
            } else if (widths[column] == COUNTED) {
                Words.putInt(out, at, values.length(row));
                Words.copy(values.bytes(), values.start(row), out, at + Integer.BYTES, values.length(row));
                at += Integer.BYTES + values.length(row);
            } else {
                Words.put(out, at, values.getLong(row));
                at += widths[column];
            }
        }
        return at;
    }

    /** The batch shares the frame's bytes. Throws an {@link IndexOutOfBoundsException} unless the rows fill it exactly. */
    Batch decode(RowBlock frame) {
        int rows = Objects.checkIndex(frame.rows(), CacheFormat.FRAME_ROWS + 1);
        long[][] values = new long[widths.length][rows];
        boolean[][] nulls = new boolean[widths.length][];
        int at = 0;
        for (int row = 0; row < rows; row++) {
            at = decodeRow(frame, at, row, values, nulls);
        }
        if (at != frame.length()) {
            throw new IndexOutOfBoundsException(at);
        }
        Vector[] columns = new Vector[widths.length];
        Arrays.setAll(
                columns,
                column -> widths[column] == COUNTED
                        ? new Vector(rows, values[column], nulls[column], frame.bytes())
                        : new Vector(rows, values[column], nulls[column]));
        return new Batch(rows, columns);
    }

    private int decodeRow(RowBlock frame, int start, int row, long[][] values, boolean[][] nulls) {
        byte[] bytes = frame.bytes();
        int at = start + nullBytes;
        for (int column = 0; column < widths.length; column++) {
            if ((bytes[start + column / Byte.SIZE] & (1 << (column % Byte.SIZE))) != 0) {
                if (nulls[column] == null) {
                    nulls[column] = new boolean[frame.rows()];
                }
                nulls[column][row] = true;
            } else if (widths[column] == COUNTED) {
                int length = Words.getInt(bytes, at);
                at = Objects.checkFromIndexSize(at + Integer.BYTES, length, frame.length());
                values[column][row] = Vector.span(at, length);
                at += length;
            } else {
                values[column][row] = widths[column] == Long.BYTES ? Words.get(bytes, at) : Words.getInt(bytes, at);
                at += widths[column];
            }
        }
        return at;
    }
}
