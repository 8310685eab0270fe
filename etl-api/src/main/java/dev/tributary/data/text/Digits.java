package dev.tributary.data.text;

import dev.tributary.data.Words;

/** Writes decimal digits eight at a time. Each method returns where it ended, and may overwrite a word after that. */
public final class Digits {
    private static final long ZEROS = Words.ONES * '0';
    private static final int EIGHT_DIGITS = 100_000_000;

    private Digits() {}

    /** Eight digits with leading zeros, the first in the lowest byte. */
    static long eight(int value) {
        long fours = value / 10_000 | (long) (value % 10_000) << 32;
        // Multiplying and shifting divides each lane: first by 100, then by 10.
        long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
        long pairs = hundreds | (fours - hundreds * 100) << 16;
        long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
        return (tens | (pairs - tens * 10) << 8) | ZEROS;
    }

    static int writeSigned(long value, byte[] out, int at) {
        if (value >= 0) {
            return write(value, out, at);
        }
        out[at] = '-';
        // The least long has no opposite, so the last digit goes by itself.
        int end = value <= -10 ? write(-(value / 10), out, at + 1) : at + 1;
        out[end] = (byte) ('0' - value % 10);
        return end + 1;
    }

    public static int write(long value, byte[] out, int at) {
        if (value >= EIGHT_DIGITS) {
            return writeFixed(value % EIGHT_DIGITS, Long.BYTES, out, write(value / EIGHT_DIGITS, out, at));
        }
        long digits = eight((int) value);
        int zeros = Words.firstByte((digits ^ ZEROS) | 1L << 56);
        Words.put(out, at, digits >>> (zeros << 3));
        return at + Long.BYTES - zeros;
    }

    /** Writes exactly {@code count} digits, at least one. */
    public static int writeFixed(long value, int count, byte[] out, int at) {
        if (count > Long.BYTES) {
            int end = writeFixed(value / EIGHT_DIGITS, count - Long.BYTES, out, at);
            return writeFixed(value % EIGHT_DIGITS, Long.BYTES, out, end);
        }
        Words.put(out, at, eight((int) value) >>> ((Long.BYTES - count) << 3));
        return at + count;
    }
}
