package dev.tributary.data.value;

import dev.tributary.data.Type;
import dev.tributary.data.VectorBuilder;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import tools.jackson.core.io.NumberOutput;

/** Fits numbers into int32, int64 and decimal without losing a digit. */
public final class ExactNumbers {
    private static final long[] POWERS_OF_TEN = new long[Type.LONG_DIGITS + 1];

    static {
        POWERS_OF_TEN[0] = 1;
        for (int exponent = 1; exponent < POWERS_OF_TEN.length; exponent++) {
            POWERS_OF_TEN[exponent] = POWERS_OF_TEN[exponent - 1] * 10;
        }
    }

    private ExactNumbers() {}

    /** For exponents from 0 to {@link Type#LONG_DIGITS}. */
    public static long powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }

    /** The decimal with the fewest digits that reads back as this finite double. Java 17's own is not always that. */
    public static BigDecimal shortest(double value) {
        return new BigDecimal(NumberOutput.toString(value, true)).stripTrailingZeros();
    }

    /** The most digits that a value of this exact type has before the point. */
    public static int wholeDigits(Type type) {
        return switch (type.kind()) {
            case INT32 -> 10;
            case INT64 -> 19;
            default -> type.size() - type.scale();
        };
    }

    static void append(Type type, Number number, VectorBuilder to) throws BadValue {
        boolean isWhole = number instanceof Long || number instanceof Integer;
        if (isWhole
                && new WideNumber().set(number.longValue()).shift(type.scale()).tryAppend(type, to)) {
            return;
        }
        BigInteger unscaled = rescale(toDecimal(number, type), type).unscaledValue();
        if (type.isWideDecimal()) {
            to.append128(unscaled.shiftRight(Long.SIZE).longValue(), unscaled.longValue());
        } else if (unscaled.bitLength() < (type.isNarrow() ? Integer.SIZE : Long.SIZE)) {
            to.appendLong(unscaled.longValue());
        } else {
            throw tooLarge(type);
        }
    }

    static BigDecimal toDecimal(Number number, Type type) throws BadValue {
        if (number instanceof BigDecimal decimal) {
            return decimal;
        }
        if (number instanceof BigInteger integer) {
            return new BigDecimal(integer);
        }
        if (number instanceof Long
                || number instanceof Integer
                || number instanceof AtomicLong
                || number instanceof LongAdder) {
            return BigDecimal.valueOf(number.longValue());
        }
        if (!Double.isFinite(number.doubleValue())) {
            throw Values.notA(type);
        }
        return shortest(number.doubleValue());
    }

    /** Looks at sizes before it changes the scale, since doing that to 1E999999999 would take for ever. */
    private static BigDecimal rescale(BigDecimal value, Type type) throws BadValue {
        if (value.signum() == 0) {
            return BigDecimal.ZERO;
        }
        if ((long) value.precision() - value.scale() > wholeDigits(type)) {
            throw tooLarge(type);
        }
        BigDecimal plain = value.scale() > type.scale() ? value.stripTrailingZeros() : value;
        if (plain.scale() > type.scale()) {
            throw new BadValue(ErrorCode.TRUNCATION, "has more decimal places than " + type.withArticle() + " holds");
        }
        return plain.setScale(type.scale(), RoundingMode.UNNECESSARY);
    }

    private static BadValue tooLarge(Type type) {
        return new BadValue(ErrorCode.OVERFLOW, "is beyond the range of " + type.withArticle());
    }
}
