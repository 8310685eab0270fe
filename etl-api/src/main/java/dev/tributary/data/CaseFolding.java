package dev.tributary.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.lang.UCharacter;

/** Unicode simple case folding. ASCII text is folded in bulk, and never loads ICU. */
final class CaseFolding {
    private CaseFolding() {}

    static Vector fold(Vector text) {
        long[] spans = new long[text.size()];
        // Folding turns a few characters of two bytes into ones of three.
        byte[] folded = new byte[Math.toIntExact(text.byteCount() * 3 / 2 + Words.PADDING)];
        int used = 0;
        for (int row = 0; row < spans.length; row++) {
            if (text.isNull(row)) {
                continue;
            }
            int length = text.length(row);
            if (!foldAscii(text.bytes(), text.start(row), length, folded, used)) {
                byte[] general = foldAny(text.getString(row));
                length = general.length;
                System.arraycopy(general, 0, folded, used, length);
            }
            spans[row] = Vector.span(used, length);
            used += length;
        }
        return text.withSpans(spans, folded);
    }

    private static boolean foldAscii(byte[] source, int from, int length, byte[] target, int to) {
        long seen = 0;
        for (int at = 0; at < length; at += Long.BYTES) {
            long word = Words.get(source, from + at);
            if (length - at < Long.BYTES) {
                word &= Words.mask(length - at);
            }
            long capitals = (word + Words.ONES * (0x80 - 'A')) & ~(word + Words.ONES * (0x7F - 'Z')) & Words.HIGH_BITS;
            Words.put(target, to + at, word | (capitals >>> 2));
            seen |= word;
        }
        return (seen & Words.HIGH_BITS) == 0;
    }

    private static byte[] foldAny(String text) {
        StringBuilder folded = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            folded.appendCodePoint(UCharacter.foldCase(text.codePointAt(at), true));
        }
        return folded.toString().getBytes(UTF_8);
    }
}
