package dev.tributary.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds one vector, row by row. */
public final class VectorBuilder {
    private long[] values;
    private boolean @Nullable [] nulls;
    private byte[] bytes = Vector.NO_BYTES;
    private int size;
    private int used;

    public VectorBuilder(int expectedRows) {
        values = new long[Math.max(1, expectedRows)];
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
            appendBytes(source.bytes(), source.start(row), source.length(row));
        } else {
            appendLong(source.getLong(row));
        }
    }

    /** The builder must not be used afterwards. */
    public Vector build() {
        return new Vector(size, values, nulls, bytes);
    }

    private int appendSpan(int length) {
        int at = used;
        used = Math.addExact(used, length);
        if (used >= bytes.length - Words.PADDING) {
            bytes = Arrays.copyOf(bytes, Math.max(used + used / 2, 256) + Words.PADDING);
        }
        appendLong(Vector.span(at, length));
        return at;
    }

    private void grow() {
        values = Arrays.copyOf(values, size * 2);
        if (nulls != null) {
            nulls = Arrays.copyOf(nulls, size * 2);
        }
    }
}
