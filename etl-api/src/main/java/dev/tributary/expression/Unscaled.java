package dev.tributary.expression;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.Words;
import dev.tributary.data.value.ExactNumbers;
import java.math.RoundingMode;

/**
 * Exact numbers as longs without their point. Most values of even a wide decimal fit in one. The rest are {@link #BIG},
 * which every operation here passes on, and their rows are computed again more widely.
 */
final class Unscaled {
    static final long BIG = Long.MIN_VALUE;

    /** Below this, the error of a double and of one product is far less than a hundredth. */
    private static final double SURE_OF_HUNDREDTHS = 0x1p43;

    private Unscaled() {}

    static long of(Type type, Vector values, int row) {
        return type.isWideDecimal() ? ofWide(values, row) : values.getLong(row);
    }

    static long ofWide(Vector values, int row) {
        long low = Words.getBigEndian(values.bytes(), values.start(row) + Long.BYTES);
        return Words.getBigEndian(values.bytes(), values.start(row)) == low >> 63 ? low : BIG;
    }

    /**
     * A float's written digits, rounded to the nearest at some places. It is BIG if those are needed to tell, as next to a
     * half, and in the mode UNNECESSARY if there are more places.
     */
    static long ofReal(double value, int places, RoundingMode mode) {
        if (places > Type.LONG_DIGITS) {
            return BIG;
        }
        double unit = (double) ExactNumbers.powerOfTen(places);
        double scaled = value * unit;
        double nearest = Math.rint(scaled);
        boolean isSure =
                nearest / unit == value || (mode != RoundingMode.UNNECESSARY && Math.abs(scaled - nearest) < 0.49);
        return isSure && Math.abs(scaled) < SURE_OF_HUNDREDTHS ? (long) nearest : BIG;
    }

    static long largest(Type type) {
        if (type.kind() == Type.Kind.DECIMAL && !type.isWideDecimal()) {
            return ExactNumbers.powerOfTen(type.size()) - 1;
        }
        return type.isNarrow() ? Integer.MAX_VALUE : Long.MAX_VALUE;
    }

    static boolean tryAppend(Type type, long largest, long value, VectorBuilder out) {
        if (value > largest || value < -largest) {
            return false;
        }
        if (type.isWideDecimal()) {
            out.append128(value >> 63, value);
        } else {
            out.appendLong(value);
        }
        return true;
    }

    static long add(long left, long right) {
        long sum = left + right;
        return left == BIG || right == BIG || ((left ^ sum) & (right ^ sum)) < 0 ? BIG : sum;
    }

    static long multiply(long left, long right) {
        long product = left * right;
        return left == BIG || right == BIG || Math.multiplyHigh(left, right) != product >> 63 ? BIG : product;
    }

    /** {@code divisor} is not 0. */
    static long remainder(long dividend, long divisor) {
        return dividend == BIG || divisor == BIG ? BIG : dividend % divisor;
    }

    /** Multiplies by a power of ten. */
    static long shift(long value, int places) {
        if (places == 0) {
            return value;
        }
        return places > Type.LONG_DIGITS ? BIG : multiply(value, ExactNumbers.powerOfTen(places));
    }

    /** Changes the scale by {@code places}, up or down. */
    static long rescale(long value, int places, RoundingMode mode) {
        return places >= 0 ? shift(value, places) : divide(value, shift(1, -places), mode);
    }

    /** {@code divisor} is not 0. A quotient that is not whole is BIG in a mode that is not computed here. */
    static long divide(long dividend, long divisor, RoundingMode mode) {
        if (dividend == BIG || divisor == BIG) {
            return BIG;
        }
        long quotient = dividend / divisor;
        long rest = Math.abs(dividend - quotient * divisor);
        if (rest == 0) {
            return quotient;
        }
        long away = (dividend ^ divisor) < 0 ? quotient - 1 : quotient + 1;
        long pastHalf = rest - (Math.abs(divisor) - rest);
        return switch (mode) {
            case DOWN -> quotient;
            case FLOOR -> Math.min(quotient, away);
            case CEILING -> Math.max(quotient, away);
            case HALF_UP -> pastHalf >= 0 ? away : quotient;
            case HALF_EVEN -> pastHalf > 0 || (pastHalf == 0 && (quotient & 1) != 0) ? away : quotient;
            default -> BIG;
        };
    }
}
