package dev.tributary.testing.tds;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.nio.ByteBuffer;

/** Reads a message, whose numbers are little-endian. */
final class TdsInput {
    private final ByteBuffer buffer;

    TdsInput(byte[] bytes) {
        buffer = ByteBuffer.wrap(bytes);
    }

    int remaining() {
        return buffer.remaining();
    }

    TdsInput at(int position) {
        buffer.position(position);
        return this;
    }

    int peek() {
        return Byte.toUnsignedInt(buffer.get(buffer.position()));
    }

    long number(int width) {
        long number = 0;
        for (int at = 0; at < width; at++) {
            number |= Byte.toUnsignedLong(buffer.get()) << (8 * at);
        }
        return number;
    }

    int count(int width) {
        return (int) number(width);
    }

    byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        buffer.get(bytes);
        return bytes;
    }

    String text(int characters) {
        return new String(bytes(2 * characters), UTF_16LE);
    }
}
