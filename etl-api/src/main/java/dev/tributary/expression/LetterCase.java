package dev.tributary.expression;

import dev.tributary.data.Vector;
import dev.tributary.data.Words;

/** UPPER and LOWER: one character for one, in every locale alike. ASCII is changed a word at a time. */
final class LetterCase {
    private LetterCase() {}

    static Vector change(Vector text, boolean upper) {
        long[] spans = new long[text.size()];
        // A few characters of two bytes have a partner of three.
        byte[] changed = new byte[Math.toIntExact(text.byteCount() * 3 / 2 + Words.PADDING)];
        int used = 0;
        for (int row = 0; row < spans.length; row++) {
            if (!text.isNull(row)) {
                int length = changeAscii(text, row, upper ? 'a' : 'A', changed, used)
                        ? text.length(row)
                        : changeAny(text, row, upper, changed, used);
                spans[row] = Vector.span(used, length);
                used += length;
            }
        }
        return text.withSpans(spans, changed);
    }

    private static boolean changeAscii(Vector text, int row, char first, byte[] out, int to) {
        long seen = 0;
        for (int at = 0, left = text.length(row); left > 0; at += Long.BYTES, left -= Long.BYTES) {
            long word = Words.get(text.bytes(), text.start(row) + at) & (left < Long.BYTES ? Words.mask(left) : -1);
            long letters =
                    (word + Words.ONES * (0x80 - first)) & ~(word + Words.ONES * (0x80 - first - 26)) & Words.HIGH_BITS;
            Words.put(out, to + at, word ^ (letters >>> 2));
            seen |= word;
        }
        return (seen & Words.HIGH_BITS) == 0;
    }

    private static int changeAny(Vector text, int row, boolean upper, byte[] out, int start) {
        int to = start;
        for (int at = text.start(row), end = at + text.length(row); at < end; at = Utf8.next(text.bytes(), at)) {
            int point = Utf8.codePoint(text.bytes(), at);
            to = Words.putUtf8(upper ? Character.toUpperCase(point) : Character.toLowerCase(point), out, to);
        }
        return to - start;
    }
}
