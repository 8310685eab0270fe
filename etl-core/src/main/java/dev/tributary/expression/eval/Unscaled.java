package dev.tributary.expression.eval;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.data.value.Floats;
import dev.tributary.data.value.Values;
import java.math.RoundingMode;
import tools.jackson.core.io.NumberInput;

/**
 * Exact numbers as longs without their point. Most values of even a wide decimal fit in one. The rest are {@link #BIG},
 * which every operation here passes on, and their rows are computed again more widely.
 */
public final class Unscaled {
    public static final long BIG = Long.MIN_VALUE;

    /** Below this, the error of a double and of one product is far less than a hundredth. */
    private static final double SURE_OF_HUNDREDTHS = 0x1p43;

    /** A float holds every whole number below this. */
    public static final long ALL_WHOLE_NUMBERS = 1L << 53;

    private static final long SURE = ExactNumbers.powerOfTen(Floats.SURE_DIGITS);

    private Unscaled() {}

    public static long of(Type type, Vector values, int row) {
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
    public static long ofReal(double value, int places, RoundingMode mode) {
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

    /** Where both operands are exact as doubles, the one rounding of their quotient is the right one. */
    public static double nearestFloat(Type type, Vector exact, int row) {
        long unscaled = of(type, exact, row);
        return unscaled > -ALL_WHOLE_NUMBERS && unscaled < ALL_WHOLE_NUMBERS && type.scale() <= Type.LONG_DIGITS
                ? (double) unscaled / (double) ExactNumbers.powerOfTen(type.scale())
                : NumberInput.parseDouble(Values.getDecimal(type, exact, row).toString(), true);
    }

    /** Whether its nearest float gives a value back, digit for digit. */
    public static boolean isKeptBy(double nearest, Type type, Vector exact, int row) {
        long digits = of(type, exact, row);
        while (Math.abs(digits) >= SURE && digits % 10 == 0) {
            digits /= 10;
        }
        return (digits > -SURE && digits < SURE) || Floats.keeps(nearest, Values.getDecimal(type, exact, row));
    }

    static long largest(Type type) {
        if (type.kind() == Type.Kind.DECIMAL && !type.isWideDecimal()) {
            return ExactNumbers.powerOfTen(type.size()) - 1;
        }
        return type.isNarrow() ? Integer.MAX_VALUE : Long.MAX_VALUE;
    }

    public static long add(long left, long right) {
        long sum = left + right;
        return left == BIG || right == BIG || ((left ^ sum) & (right ^ sum)) < 0 ? BIG : sum;
    }

    public static long multiply(long left, long right) {
        long product = left * right;
        return left == BIG || right == BIG || Math.multiplyHigh(left, right) != product >> 63 ? BIG : product;
    }

    /** {@code divisor} is not 0. */
    public static long remainder(long dividend, long divisor) {
        return dividend == BIG || divisor == BIG ? BIG : dividend % divisor;
    }

    /** Multiplies by a power of ten. */
    public static long shift(long value, int places) {
        if (places == 0) {
            return value;
        }
        return places > Type.LONG_DIGITS ? BIG : multiply(value, ExactNumbers.powerOfTen(places));
    }

    /** Changes the scale by {@code places}, up or down. */
    public static long rescale(long value, int places, RoundingMode mode) {
        return places >= 0 ? shift(value, places) : divide(value, shift(1, -places), mode);
    }

    /** {@code divisor} is not 0. A quotient that is not whole is BIG in a mode that is not computed here. */
    public static long divide(long dividend, long divisor, RoundingMode mode) {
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
