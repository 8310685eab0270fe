package dev.tributary.component.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.data.Words;

/** Moves through UTF-8 by code points. */
public final class Characters {
    public static final char BYTE_ORDER_MARK = '\uFEFF';

    private static final byte[] MARK = String.valueOf(BYTE_ORDER_MARK).getBytes(UTF_8);

    private Characters() {}

    /** Passes over a byte-order mark, which each of several files that were joined may have brought. */
    public static int skipMark(byte[] text, int from, int limit) {
        return text[from] == MARK[0] && Words.startsWith(text, from, limit, MARK) ? from + MARK.length : from;
    }

    /** The offset {@code count} characters on, or {@code limit} if there are fewer. */
    public static int skip(byte[] utf8, int from, int count, int limit) {
        int at = from;
        int left = count;
        while (left > 0 && at < limit) {
            int ascii = Words.firstByte(Words.get(utf8, at) & Words.HIGH_BITS);
            int step = Math.max(1, Math.min(ascii, left));
            at += step;
            left -= step;
            while (ascii == 0 && at < limit && (utf8[at] & 0xC0) == 0x80) {
                at++;
            }
        }
        return Math.min(at, limit);
    }
}
