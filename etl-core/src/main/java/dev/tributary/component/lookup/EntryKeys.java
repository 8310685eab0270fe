package dev.tributary.component.lookup;

import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.Words;
import dev.tributary.data.key.Keys;
import java.nio.ByteBuffer;

/**
 * What entries are sorted and found by: the encoded key, and in a lookup by date one more word for the moment. They
 * compare as keys do.
 */
record EntryKeys(boolean isDated) {
    /** The moment of every row in a lookup by key alone, and of a version that has always been valid. */
    static final long ALWAYS = Long.MIN_VALUE;

    /** A moment that is NULL counts as {@link #ALWAYS}. */
    static Vector dated(Vector keys, Vector moments) {
        long[] spans = new long[keys.size()];
        byte[] bytes = new byte[(int) keys.byteCount() + spans.length * Long.BYTES + Words.PADDING];
        for (int row = 0, at = 0; row < spans.length; row++) {
            int length = keys.length(row);
            Words.copy(keys.bytes(), keys.start(row), bytes, at, length);
            Words.putBigEndian(bytes, at + length, moments.isNull(row) ? 0 : moments.getLong(row) ^ ALWAYS);
            spans[row] = Vector.span(at, length + Long.BYTES);
            at += length + Long.BYTES;
        }
        return new Vector(spans.length, spans, null, bytes);
    }

    /** The length without the moment. */
    int keyLength(Vector keys, int row) {
        return keys.length(row) - (isDated ? Long.BYTES : 0);
    }

    /** Appends this row's key with another moment. */
    void append(Vector keys, int row, long moment, VectorBuilder to) {
        byte[] key = keys.getBytes(row);
        if (isDated) {
            Words.putBigEndian(key, keyLength(keys, row), moment ^ ALWAYS);
        }
        to.appendBytes(key);
    }

    long momentOf(Vector keys, int row) {
        return isDated ? Words.getBigEndian(keys.bytes(), keys.start(row) + keyLength(keys, row)) ^ ALWAYS : ALWAYS;
    }

    /** Whatever their moments. */
    boolean sameKey(Vector keys, int row, byte[] other, int otherStart) {
        return Keys.compare(keys.bytes(), keys.start(row), keyLength(keys, row), other, otherStart) == 0;
    }

    /** The key without its moment, as something to keep in a set. */
    ByteBuffer keyOf(Vector keys, int row) {
        return ByteBuffer.wrap(keys.bytes(), keys.start(row), keyLength(keys, row));
    }
}
