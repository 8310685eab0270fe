package dev.tributary.data.key;

import dev.tributary.data.Vector;
import dev.tributary.data.Words;

/** Compares and hashes what a {@link KeyEncoder} made. */
public final class Keys {
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;

    private Keys() {}

    public static int compare(Vector left, int leftRow, Vector right, int rightRow) {
        return compare(left.bytes(), left.start(leftRow), left.length(leftRow), right.bytes(), right.start(rightRow));
    }

    /** One length is enough: no key is the start of another, so keys differ before the shorter ends. */
    public static int compare(byte[] left, int leftStart, int leftLength, byte[] right, int rightStart) {
        long leftWord = Words.get(left, leftStart);
        long rightWord = Words.get(right, rightStart);
        for (int at = Long.BYTES; at < leftLength && leftWord == rightWord; at += Long.BYTES) {
            leftWord = Words.get(left, leftStart + at);
            rightWord = Words.get(right, rightStart + at);
        }
        long first = Long.reverseBytes(leftWord);
        long second = Long.reverseBytes(rightWord);
        return isBelow(second, first) - isBelow(first, second);
    }

    /** 1 or 0, as the borrow of an unsigned subtraction. A branch would be guessed wrongly wherever keys repeat. */
    private static int isBelow(long first, long second) {
        return (int) (((~first & second) | ((~first | second) & (first - second))) >>> 63);
    }

    /** The high bits are the best mixed. */
    public static long hash(byte[] keys, int start, int length) {
        long hash = 0;
        for (int at = 0; at < length; at += Long.BYTES) {
            hash = (hash ^ Words.getBigEndian(keys, start + at)) * GOLDEN;
            hash ^= hash >>> 32;
        }
        return hash * GOLDEN;
    }

    /** For how many bytes, in whole words and up to {@code length}, two keys agree. */
    public static int agreement(byte[] left, int leftStart, int length, byte[] right, int rightStart) {
        int at = 0;
        while (at < length && Words.get(left, leftStart + at) == Words.get(right, rightStart + at)) {
            at += Long.BYTES;
        }
        return at;
    }

    /** The end of the run of rows, from {@code from} on, whose key equals that of {@code row} in {@code other}. */
    public static int endOfEqual(Vector keys, int from, Vector other, int row) {
        int end = from;
        while (end < keys.size() && compare(keys, end, other, row) == 0) {
            end++;
        }
        return end;
    }
}
