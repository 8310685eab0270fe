package dev.tributary.component.lookup;

import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.Words;
import dev.tributary.data.key.Keys;
import java.nio.ByteBuffer;

/**
 * Encodes where a row stands among the answers: its key, and in a lookup by date one more word for its moment. Places
 * sort and compare as keys do. Safe for any thread.
 */
final class Places {
    /** The moment of every row in a lookup by key alone, and of a version that has always been valid. */
    static final long ALWAYS = Long.MIN_VALUE;

    private final boolean dated;

    Places(boolean dated) {
        this.dated = dated;
    }

    boolean isDated() {
        return dated;
    }

    /** The length of the key in a place of this length. */
    int keyLength(int placeLength) {
        return dated ? placeLength - Long.BYTES : placeLength;
    }

    /** A moment that is NULL counts as {@link #ALWAYS}. */
    Vector of(Vector keys, Vector moments) {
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

    /** Appends the place that has this row's key and another moment. */
    void append(Vector places, int row, long moment, VectorBuilder to) {
        if (dated) {
            byte[] place = places.getBytes(row);
            Words.putBigEndian(place, place.length - Long.BYTES, moment ^ ALWAYS);
            to.appendBytes(place);
        } else {
            to.appendFrom(places, row);
        }
    }

    long momentOf(Vector places, int row) {
        return dated
                ? Words.getBigEndian(places.bytes(), places.start(row) + keyLength(places.length(row))) ^ ALWAYS
                : ALWAYS;
    }

    boolean sameKey(Vector places, int row, byte[] other, int otherStart) {
        return Keys.compare(places.bytes(), places.start(row), keyLength(places.length(row)), other, otherStart) == 0;
    }

    /** The key alone, as something to keep in a set. */
    ByteBuffer keyOf(Vector places, int row) {
        return ByteBuffer.wrap(places.bytes(), places.start(row), keyLength(places.length(row)));
    }
}
