package dev.tributary.data.text;

import dev.tributary.data.Type;
import dev.tributary.data.Words;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.data.value.WideNumber;

/**
 * Reads and writes decimal digits eight at a time. Each writing method returns where it ended, and may overwrite a word
 * after that.
 */
public final class Digits {
    static final long NOT_DIGITS = -1;

    private static final long ZEROS = Words.ONES * '0';
    private static final int EIGHT_DIGITS = 100_000_000;

    private Digits() {}

    /** Eight digits with leading zeros, the first in the lowest byte. */
    static long eight(int value) {
        long fours = value / 10_000 | (long) (value % 10_000) << 32;
        // Multiplying and shifting divides each part of the word: first by 100, then by 10.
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

    static int writeDecimal(long unscaled, int scale, byte[] out, int at) {
        if (scale == 0) {
            return writeSigned(unscaled, out, at);
        }
        out[at] = '-';
        long size = Math.abs(unscaled);
        long unit = ExactNumbers.powerOfTen(scale);
        long whole = size / unit;
        int point = write(whole, out, unscaled < 0 ? at + 1 : at);
        out[point] = '.';
        return writeFixed(size - whole * unit, scale, out, point + 1);
    }

    /** The unscaled value is the 16 bytes at {@code from}. */
    static int writeWideDecimal(byte[] bytes, int from, int scale, byte[] out, int at) {
        long high = Words.getBigEndian(bytes, from);
        long low = Words.getBigEndian(bytes, from + Long.BYTES);
        if (high == low >> 63 && low != Long.MIN_VALUE && scale <= Type.LONG_DIGITS) {
            return writeDecimal(low, scale, out, at);
        }
        out[at] = '-';
        int end = writeMagnitude(new WideNumber().set(high, low), scale + 1, out, high < 0 ? at + 1 : at);
        if (scale == 0) {
            return end;
        }
        System.arraycopy(out, end - scale, out, end - scale + 1, scale);
        out[end - scale] = '.';
        return end + 1;
    }

    private static int writeMagnitude(WideNumber number, int leastDigits, byte[] out, int at) {
        long small = number.smallMagnitude();
        if (small >= 0 && leastDigits <= Type.LONG_DIGITS) {
            return small < ExactNumbers.powerOfTen(leastDigits)
                    ? writeFixed(small, leastDigits, out, at)
                    : write(small, out, at);
        }
        int last = number.removeDigits(Long.BYTES);
        return writeFixed(
                last, Long.BYTES, out, writeMagnitude(number, Math.max(1, leastDigits - Long.BYTES), out, at));
    }

    /** The value of 1 to 18 digits, or {@link #NOT_DIGITS}. */
    static long read(byte[] text, int from, int length) {
        if (length <= Long.BYTES) {
            return length == 0 ? NOT_DIGITS : readWord(Words.get(text, from), length);
        }
        if (length > Type.LONG_DIGITS) {
            return NOT_DIGITS;
        }
        int first = ((length - 1) & (Long.BYTES - 1)) + 1;
        long high = readWord(Words.get(text, from), first);
        if (length > 2 * Long.BYTES) {
            high = followedByEight(high, text, from + first);
        }
        return followedByEight(high, text, from + length - Long.BYTES);
    }

    private static long followedByEight(long high, byte[] text, int at) {
        long low = readWord(Words.get(text, at), Long.BYTES);
        return (high | low) < 0 ? NOT_DIGITS : high * 100_000_000 + low;
    }

    /** Adds up neighbours in pairs, fours and eights, with no branch on the length. */
    static long readWord(long word, int length) {
        long pairs = pairsOf((word ^ ZEROS) << ((Long.BYTES - length) << 3));
        if (pairs < 0) {
            return NOT_DIGITS;
        }
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
        return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
    }

    /** Eight digits as four numbers of 16 bits, the first in the lowest; or {@link #NOT_DIGITS}. */
    static long readPairs(long word) {
        return pairsOf(word ^ ZEROS);
    }

    private static long pairsOf(long values) {
        return marksOverNine(values) != 0 ? NOT_DIGITS : (values * 10 + (values >>> 8)) & 0x00FF00FF00FF00FFL;
    }

    /** Where the digits from {@code from} on end, at {@code to} at the latest. */
    static int end(byte[] text, int from, int to) {
        for (int at = from; at < to; at += Long.BYTES) {
            long others = marksOverNine(Words.get(text, at) ^ ZEROS);
            if (others != 0) {
                return Math.min(to, at + Words.firstByte(others));
            }
        }
        return to;
    }

    private static long marksOverNine(long values) {
        return ((values + Words.ONES * (0x7F - 9)) | values) & Words.HIGH_BITS;
    }
}
