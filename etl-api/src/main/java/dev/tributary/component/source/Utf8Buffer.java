package dev.tributary.component.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import java.util.Arrays;

/** UTF-8 that grows at its end, and always has the padding that a vector needs. */
public final class Utf8Buffer {
    /** The most bytes of a UTF-16 unit, and those of U+FFFD. */
    private static final int UNIT_BYTES = 3;

    private byte[] bytes;
    private int length;

    /** The first half of a surrogate pair, and the length just after it. */
    private char high;

    private int afterHigh = -1;

    public Utf8Buffer(int expectedLength) {
        bytes = new byte[expectedLength + Words.PADDING];
    }

    public byte[] bytes() {
        return bytes;
    }

    public int length() {
        return length;
    }

    /** The array, with room for this much after {@link #length}. */
    public byte[] room(int more) {
        if (more > bytes.length - Words.PADDING - length) {
            bytes = Arrays.copyOf(bytes, Math.addExact(length + length / 2, more + Words.PADDING));
        }
        return bytes;
    }

    /** Takes in what was written to the room, and returns its span. */
    public long endAt(int end) {
        long span = Vector.span(length, end - length);
        length = end;
        return span;
    }

    /** {@code source} must be padded too. */
    public long append(byte[] source, int from, int count) {
        Words.copy(source, from, room(count), length, count);
        return endAt(length + count);
    }

    public long append(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        System.arraycopy(utf8, 0, room(utf8.length), length, utf8.length);
        return endAt(length + utf8.length);
    }

    /** Half of a surrogate pair becomes U+FFFD, unless its other half comes next, which may be in the next call. */
    public void append(char[] source, int from, int count) {
        byte[] out = room(count);
        int end = length;
        for (int at = from; at < from + count; at++) {
            if (source[at] >= 0x80) {
                length = end;
                appendBeyondAscii(source, at, from + count);
                return;
            }
            out[end++] = (byte) source[at];
        }
        length = end;
    }

    private void appendBeyondAscii(char[] source, int from, int to) {
        byte[] out = room(UNIT_BYTES * (to - from));
        for (int at = from; at < to; at++) {
            char unit = source[at];
            length = Character.isLowSurrogate(unit) && length == afterHigh
                    ? Words.putUtf8(Character.toCodePoint(high, unit), out, length - UNIT_BYTES)
                    : Words.putUtf8(Character.isSurrogate(unit) ? 0xFFFD : unit, out, length);
            high = unit;
            afterHigh = Character.isHighSurrogate(unit) ? length : -1;
        }
    }

    public void clear() {
        length = 0;
        afterHigh = -1;
    }

    @Override
    public String toString() {
        return toString(Vector.span(0, length));
    }

    public String toString(long span) {
        return new String(bytes, Vector.startOf(span), Vector.lengthOf(span), UTF_8);
    }
}
