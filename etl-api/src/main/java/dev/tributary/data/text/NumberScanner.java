package dev.tributary.data.text;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.Words;
import dev.tributary.data.value.ExactNumbers;

/** Reads a sign, up to 18 digits and a decimal point. */
abstract class NumberScanner extends Scanner {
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
        long digits =
                end < start ? Digits.read(text, start, wholeLength) : withoutPoint(text, start, wholeLength, places);
        if (digits < 0 || (dotMayGroup && places == 3)) {
            return Spelling.UNKNOWN;
        }
        Spelling spelling = append(negative, digits, places, out);
        boolean isTidy = (wholeLength == 1 || text[start] != '0') && (places == 0 || point == '.');
        return isTidy || spelling == Spelling.UNKNOWN ? spelling : Spelling.OTHER;
    }

    /** The digits on both sides as one number, or {@link Digits#NOT_DIGITS}. */
    private static long withoutPoint(byte[] text, int start, int wholeLength, int places) {
        if (wholeLength == 0 || places == 0 || wholeLength + places > Type.LONG_DIGITS) {
            return Digits.NOT_DIGITS;
        }
        if (wholeLength + places <= Long.BYTES) {
            long before = Words.mask(wholeLength);
            long joined = (Words.get(text, start) & before) | (Words.get(text, start + 1) & ~before);
            return Digits.readWord(joined, wholeLength + places);
        }
        long whole = Digits.read(text, start, wholeLength);
        long fraction = Digits.read(text, start + wholeLength + 1, places);
        return (whole | fraction) < 0 ? Digits.NOT_DIGITS : whole * ExactNumbers.powerOfTen(places) + fraction;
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
            long value = Digits.read(text, start, to - start);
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
            // No shorter number shares its double if it has up to 15 digits. A tiny one gets an exponent.
            return Spelling.oursIf(
                    digits < ExactNumbers.powerOfTen(15) && (places == 0 || (digits % 10 != 0 && value >= 1e-6)));
        }
    }
}
