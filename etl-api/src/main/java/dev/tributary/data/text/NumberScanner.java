package dev.tributary.data.text;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.Words;
import dev.tributary.data.value.ExactNumbers;

/** Reads a sign, up to 18 digits and a decimal point. */
abstract class NumberScanner extends Scanner {
    static final long NOT_DIGITS = -1;

    private static final long ZEROS = Words.ONES * '0';

    private final byte point;
    private final boolean dotMayGroup;

    private NumberScanner(char point, boolean dotMayGroup) {
        this.point = (byte) point;
        this.dotMayGroup = dotMayGroup;
    }

    static Scanner of(Type type, char point, boolean dotMayGroup) {

        return switch (type.kind()) {
            case FLOAT64 -> new Floats(point, dotMayGroup);
            case DECIMAL -> new Decimals(type, point, dotMayGroup);
            default -> new Integers(type);
        };
    }

    /** The value of 1 to 18 digits, or {@link #NOT_DIGITS}. */
    static long digits(byte[] text, int from, int length) {
        if (length <= Long.BYTES) {
            return length == 0 ? NOT_DIGITS : upToEightDigits(Words.get(text, from), length);
        }
        if (length > Type.LONG_DIGITS) {
            return NOT_DIGITS;
        }
        int first = ((length - 1) & (Long.BYTES - 1)) + 1;
        long high = upToEightDigits(Words.get(text, from), first);
        if (length > 2 * Long.BYTES) {
            high = followedByEight(high, text, from + first);
        }
        return followedByEight(high, text, from + length - Long.BYTES);
    }

    private static long followedByEight(long high, byte[] text, int at) {
        long low = upToEightDigits(Words.get(text, at), Long.BYTES);
        return (high | low) < 0 ? NOT_DIGITS : high * 100_000_000 + low;
    }

    /** Adds up neighbours in pairs, fours and eights, with no branch on the length. */
    static long upToEightDigits(long word, int length) {
        long pairs = pairsOf((word ^ ZEROS) << ((Long.BYTES - length) << 3));
        if (pairs < 0) {
            return NOT_DIGITS;
        }
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
        return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
    }

    /** Eight digits as four numbers of 16 bits, the first in the lowest; or {@link #NOT_DIGITS}. */
    static long pairsOfDigits(long word) {
        return pairsOf(word ^ ZEROS);
    }

    private static long pairsOf(long values) {
        if ((((values + Words.ONES * (0x7F - 9)) | values) & Words.HIGH_BITS) != 0) {
            return NOT_DIGITS;
        }
        return (values * 10 + (values >>> 8)) & 0x00FF00FF00FF00FFL;
    }

    @Override
    final Spelling append(byte[] text, int from, int to, VectorBuilder out) {
        boolean negative = text[from] == '-';
        int start = negative ? from + 1 : from;
        int end = to - 1;
        while (end >= start && text[end] != point) {
            end--;
        }
        int places = end < start ? 0 : to - end - 1;
        int wholeLength = (end < start ? to : end) - start;
        long digits = end < start ? digits(text, start, wholeLength) : withoutPoint(text, start, wholeLength, places);
        if (digits < 0 || (dotMayGroup && places == 3)) {
            return Spelling.UNKNOWN;
        }
        Spelling spelling = append(negative, digits, places, out);
        boolean isTidy = (wholeLength == 1 || text[start] != '0') && (places == 0 || point == '.');
        return isTidy || spelling == Spelling.UNKNOWN ? spelling : Spelling.OTHER;
    }

    /** The digits on both sides as one number, or {@link #NOT_DIGITS}. */
    private static long withoutPoint(byte[] text, int start, int wholeLength, int places) {
        if (wholeLength == 0 || places == 0 || wholeLength + places > Type.LONG_DIGITS) {
            return NOT_DIGITS;
        }
        if (wholeLength + places <= Long.BYTES) {
            long before = Words.mask(wholeLength);
            long joined = (Words.get(text, start) & before) | (Words.get(text, start + 1) & ~before);
            return upToEightDigits(joined, wholeLength + places);
        }
        long whole = digits(text, start, wholeLength);
        long fraction = digits(text, start + wholeLength + 1, places);
        return (whole | fraction) < 0 ? NOT_DIGITS : whole * ExactNumbers.powerOfTen(places) + fraction;
    }

    abstract Spelling append(boolean negative, long digits, int places, VectorBuilder out);

    private static final class Integers extends Scanner {
        private final long largest;

        Integers(Type type) {
            largest = type.isNarrow() ? Integer.MAX_VALUE : Long.MAX_VALUE;
        }

        @Override
        Spelling appendRows(Vector text, int end, VectorBuilder out) {
            return super.appendRows(text, end, out);
        }

        @Override
        Spelling append(byte[] text, int from, int to, VectorBuilder out) {
            boolean negative = text[from] == '-';
            int start = negative ? from + 1 : from;
            long value = digits(text, start, to - start);
            if (value < 0 || value > largest) {
                return Spelling.UNKNOWN;
            }
            out.appendLong(negative ? -value : value);
            return Spelling.oursIf(text[start] != '0' || to - from == 1);
        }
    }

    private static final class Decimals extends NumberScanner {
        private final int mostDigits;
        private final int scale;
        private final boolean wide;

        Decimals(Type type, char point, boolean dotMayGroup) {
            super(point, dotMayGroup);
            mostDigits = Math.min(type.size(), Type.LONG_DIGITS);
            scale = type.scale();
            wide = type.isWideDecimal();
        }

        @Override
        Spelling appendRows(Vector text, int end, VectorBuilder out) {
            return super.appendRows(text, end, out);
        }

        @Override
        Spelling append(boolean negative, long digits, int places, VectorBuilder out) {
            int zeros = scale - places;
            if (zeros < 0 || zeros > mostDigits || digits >= ExactNumbers.powerOfTen(mostDigits - zeros)) {
                return Spelling.UNKNOWN;
            }
            long unscaled = (negative ? -digits : digits) * ExactNumbers.powerOfTen(zeros);
            if (wide) {
                out.append128(unscaled >> 63, unscaled);
            } else {
                out.appendLong(unscaled);
            }
            return Spelling.oursIf(zeros == 0 && (digits != 0 || !negative));
        }
    }

    private static final class Floats extends NumberScanner {
        Floats(char point, boolean dotMayGroup) {
            super(point, dotMayGroup);
        }

        /** Both operands are exact as doubles, so the one rounding of their quotient is the right one. */
        @Override
        Spelling append(boolean negative, long digits, int places, VectorBuilder out) {
            if (digits >= 1L << 53) {
                return Spelling.UNKNOWN;
            }
            double value = (double) digits / (double) ExactNumbers.powerOfTen(places);
            out.appendDouble(negative ? -value : value);
            // No two numbers of up to 15 digits share a double, so none is shorter than this. A tiny one gets an
            // exponent.
            return Spelling.oursIf(
                    digits < ExactNumbers.powerOfTen(15) && (places == 0 || (digits % 10 != 0 && value >= 1e-6)));
        }
    }
}
