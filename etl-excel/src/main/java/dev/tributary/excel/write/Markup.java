package dev.tributary.excel.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.data.Words;
import java.util.Arrays;

/** A fixed piece of XML. */
final class Markup {
    private final byte[] bytes;
    private final int length;

    Markup(String ascii) {
        length = ascii.length();
        bytes = Arrays.copyOf(ascii.getBytes(UTF_8), length + Words.PADDING);
    }

    /** What follows a cell's row number, up to its value. */
    static Markup afterReference(int style, String rest) {
        return new Markup((style == 0 ? "\"" : "\" s=\"" + style + "\"") + rest);
    }

    int write(byte[] out, int at) {
        Words.copy(bytes, 0, out, at, length);
        return at + length;
    }
}
