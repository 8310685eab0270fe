package dev.tributary.component.source;

import dev.tributary.data.Words;
import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;

/** The references that XML has without a DTD. */
public final class XmlEntities {
    private static final byte[][] NAMES = Stream.of("amp;", "lt;", "gt;", "quot;", "apos;")
            .map(name -> name.getBytes(StandardCharsets.US_ASCII))
            .toArray(byte[][]::new);
    private static final String LETTERS = "&<>\"'";

    private XmlEntities() {}

    /** The code point of what stands between an ampersand and its semicolon, or -1. */
    public static int decode(byte[] text, int from, int to) {
        if (text[from] == '#') {
            int point = text[from + 1] == 'x' ? digits(text, from + 2, to, 16) : digits(text, from + 1, to, 10);
            return point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE ? -1 : point;
        }
        for (int entity = 0; entity < NAMES.length; entity++) {
            if (Words.startsWith(text, from, to + 1, NAMES[entity])) {
                return LETTERS.charAt(entity);
            }
        }
        return -1;
    }

    /** The value of some digits, or -1 if it is no code point. */
    public static int digits(byte[] text, int from, int to, int radix) {
        int value = from < to ? 0 : -1;
        for (int at = from; at < to; at++) {
            int digit = text[at] < 0 ? -1 : Character.digit(text[at], radix);
            value = value * radix + digit;
            if (digit < 0 || value > Character.MAX_CODE_POINT) {
                return -1;
            }
        }
        return value;
    }
}
