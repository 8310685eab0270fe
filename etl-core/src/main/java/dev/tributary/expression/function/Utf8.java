package dev.tributary.expression.function;

import dev.tributary.data.Words;
import java.util.Arrays;

/** Moves through UTF-8 text by its characters. Positions are offsets in the array. */
final class Utf8 {
    private Utf8() {}

    /** Where the character after the one at {@code at} begins. */
    static int next(byte[] text, int at) {
        return at + (text[at] >= 0 ? 1 : Integer.numberOfLeadingZeros(~text[at] << 24));
    }

    static int forward(byte[] text, int from, int end, int characters) {
        int at = from;
        int left = characters;
        while (left > 0 && at < end) {
            int ascii = Math.min(left, Words.firstByte(Words.get(text, at) & Words.HIGH_BITS));
            at = ascii > 0 ? Math.min(end, at + ascii) : next(text, at);
            left -= Math.max(1, ascii);
        }
        return at;
    }

    static int back(byte[] text, int start, int from, int characters) {
        int at = from;
        for (int passed = 0; passed < characters && at > start; ) {
            passed += (text[--at] & 0xC0) == 0x80 ? 0 : 1;
        }
        return at;
    }

    /** The first place of some text that is not empty, or -1. No character's bytes occur within another's. */
    static int find(byte[] text, int from, int to, byte[] wanted, int wantedFrom, int wantedTo) {
        int length = wantedTo - wantedFrom;
        long first = Words.repeat(wanted[wantedFrom]);
        for (int at = from; at <= to - length; ) {
            int skipped = Words.firstByte(Words.matches(Words.get(text, at), first));
            at += skipped;
            if (skipped < Long.BYTES && at <= to - length) {
                if (length == 1 || Arrays.equals(text, at, at + length, wanted, wantedFrom, wantedTo)) {
                    return at;
                }
                at++;
            }
        }
        return -1;
    }
}
