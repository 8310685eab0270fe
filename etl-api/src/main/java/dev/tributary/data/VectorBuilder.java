package dev.tributary.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds one vector, row by row. */
public final class VectorBuilder {
    private static final int LARGEST_GUESS = 256 << 10;

    private long[] values;
    private boolean @Nullable [] nulls;
    private byte[] bytes = Vector.NO_BYTES;
    private int size;
    private int used;

    public VectorBuilder(int expectedRows) {
        values = new long[Math.max(1, expectedRows)];
    }

    VectorBuilder(int rows, long byteCount) {
        this(rows);
        bytes = byteCount == 0 ? bytes : new byte[Math.toIntExact(byteCount + Words.PADDING + 1)];
    }

    public int size() {
        return size;
    }

    /** The total length of the values appended as bytes. */
    public int byteCount() {
        return used;
    }

    public void appendLong(long value) {
        if (size == values.length) {
            grow();
        }
        values[size++] = value;
    }

    public void appendDouble(double value) {
        appendLong(Double.doubleToLongBits(value));
    }

    public void appendNull() {
        appendLong(0);
        if (nulls == null) {
            nulls = new boolean[values.length];
        }
        nulls[size - 1] = true;
    }

    public void appendString(String text) {
        appendBytes(text.getBytes(UTF_8));
    }

    public void appendBytes(byte[] value) {
        appendBytes(value, 0, value.length);
    }

    public void appendBytes(byte[] source, int from, int length) {
        int at = appendSpan(length);
        System.arraycopy(source, from, bytes, at, length);
    }

    /** The same, but quicker, from an array that ends with {@link Words#PADDING} spare bytes. */
    public void appendPadded(byte[] source, int from, int length) {
        int at = appendSpan(length);
        Words.copy(source, from, bytes, at, length);
    }

    /** Appends a UUID or a wide decimal. */
    public void append128(long high, long low) {
        int at = appendSpan(2 * Long.BYTES);
        Words.putBigEndian(bytes, at, high);
        Words.putBigEndian(bytes, at + Long.BYTES, low);
    }

    public void appendFrom(Vector source, int row) {
        if (source.isNull(row)) {
            appendNull();
        } else if (source.holdsBytes()) {
            appendPadded(source.bytes(), source.start(row), source.length(row));
        } else {
            appendLong(source.getLong(row));
        }
    }

    /** The builder must not be used afterwards. */
    public Vector build() {
        return new Vector(size, values, nulls, bytes);
    }

    /** For longs that are spans in another vector's bytes. */
    public Vector buildSpansIn(byte[] shared) {
        return new Vector(size, values, nulls, shared);
    }

    private int appendSpan(int length) {
        int at = used;
        used = Math.addExact(used, length);
        if (used >= bytes.length - Words.PADDING) {
            growBytes();
        }
        appendLong(Vector.span(at, length));
        return at;
    }

    /** Expects the rows to come to be like those so far, within reason. */
    private void growBytes() {
        long likely = Math.min((long) used * values.length / (size + 1) * 9 / 8, Math.min(16L * used, LARGEST_GUESS));
        bytes = Arrays.copyOf(bytes, (int) Math.max(Math.max(used + used / 2, 256), likely) + Words.PADDING);
    }

    private void grow() {
        values = Arrays.copyOf(values, size * 2);
        if (nulls != null) {
            nulls = Arrays.copyOf(nulls, size * 2);
        }
    }
}
