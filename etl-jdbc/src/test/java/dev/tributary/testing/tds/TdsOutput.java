package dev.tributary.testing.tds;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.io.ByteArrayOutputStream;

/** Builds a message, whose numbers are little-endian. */
final class TdsOutput {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    TdsOutput number(int width, long number) {
        for (int at = 0; at < width; at++) {
            out.write((int) (number >> (8 * at)));
        }
        return this;
    }

    TdsOutput bytes(byte[] bytes) {
        out.writeBytes(bytes);
        return this;
    }

    /** After their count, which is {@code width} bytes wide. */
    TdsOutput counted(int width, byte[] bytes) {
        return number(width, bytes.length).bytes(bytes);
    }

    /** After its count of characters. */
    TdsOutput text(int width, String text) {
        return number(width, text.length()).bytes(text.getBytes(UTF_16LE));
    }

    int size() {
        return out.size();
    }

    byte[] toBytes() {
        return out.toByteArray();
    }
}
