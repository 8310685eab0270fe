package dev.tributary.data.value;

import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.spec.Internal;
import java.math.BigDecimal;

/** Decides which numbers a float64 holds: those that it gives back, digit for digit. So 0.1 is one, and 2^53 + 1 is not. */
@Internal
public final class Floats {
    /** No two numbers of up to this many digits share a float. */
    public static final int SURE_DIGITS = 15;

    /** Programs write floats with up to this many digits, of which the last may be noise. */
    private static final int WRITTEN_DIGITS = 17;

    private Floats() {}

    /** The float that keeps every digit of an exact number. */
    public static double of(BigDecimal exact) throws BadValue {
        double nearest = nearest(exact);
        if (!keeps(nearest, exact)) {
            throw new BadValue(ErrorCode.TRUNCATION, "has more digits than a float64 holds");
        }
        return nearest;
    }

    /** The same for a number that was written as a float. Its last digits may be noise, unless they are whole ones. */
    public static double ofWritten(BigDecimal written) throws BadValue {
        boolean keepsWholeDigits = written.precision() - written.scale() <= SURE_DIGITS;
        boolean hasNoise = written.scale() < 0 && written.precision() <= WRITTEN_DIGITS;
        return keepsWholeDigits || hasNoise ? nearest(written) : of(written);
    }

    /** True promises that {@link #ofWritten} takes this text, which is of a number whose nearest float is {@code value}. */
    public static boolean isSurelyWritten(byte[] text, int from, int to, double value) {
        if (Math.abs(value) < 1e15) {
            return true;
        }
        int digits = 0;
        for (int at = from; at < to && text[at] != 'e' && text[at] != 'E'; at++) {
            digits += text[at] > '0' || (text[at] == '0' && digits > 0) ? 1 : 0;
        }
        return digits <= SURE_DIGITS;
    }

    /** Rounds, but neither to zero nor to infinity. */
    public static double nearest(BigDecimal exact) throws BadValue {
        double nearest = exact.doubleValue();
        if (Double.isInfinite(nearest) || (nearest == 0 && exact.signum() != 0)) {
            throw new BadValue(ErrorCode.OVERFLOW, "is beyond the range of a float64");
        }
        return nearest;
    }

    /** Whether a number's nearest float is that number again when it is written with as many digits. */
    public static boolean keeps(double nearest, BigDecimal exact) {
        BigDecimal digits = exact.precision() <= SURE_DIGITS ? exact : exact.stripTrailingZeros();
        if (digits.precision() <= SURE_DIGITS) {
            return true;
        }
        BigDecimal error = new BigDecimal(nearest).subtract(digits).abs();
        return error.add(error).compareTo(digits.ulp()) <= 0
                || ExactNumbers.shortest(nearest).compareTo(digits) == 0;
    }
}
