package dev.tributary.component.excel.cells;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import java.util.Arrays;

/** UTF-8 that grows at its end, and always has the padding that a vector needs. */
public final class Utf8Buffer {
    private byte[] bytes;
    private int length;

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

    public String toString(long span) {
        return new String(bytes, Vector.startOf(span), Vector.lengthOf(span), UTF_8);
    }
}
