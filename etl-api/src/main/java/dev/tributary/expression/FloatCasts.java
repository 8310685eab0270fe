package dev.tributary.expression;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.data.value.Floats;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import java.math.BigDecimal;
import tools.jackson.core.io.NumberInput;

/** Makes floats of exact numbers. */
final class FloatCasts {
    private static final long ALL_WHOLE_NUMBERS = 1L << 53;
    private static final long SURE = ExactNumbers.powerOfTen(Floats.SURE_DIGITS);

    /** The digits whose loss is a row error. */
    enum Kept {
        ALL,
        /** Where the fraction has been rounded already, or is about to be. */
        WHOLE,
        NONE
    }

    private FloatCasts() {}

    static Term of(Site site, Term value, Kept wanted) {
        if (value.type.equals(Type.FLOAT64)) {
            return value;
        }
        Kept kept = wanted == Kept.ALL && value.isRounded() ? Kept.WHOLE : wanted;
        return site.compute(Type.FLOAT64, row -> row.giveReal(convert(row, value.type, kept)), value);
    }

    /** Whether no value of an exact type has too many digits. */
    static boolean keepsAll(Type type) {
        return ExactNumbers.wholeDigits(type) + type.scale() <= Floats.SURE_DIGITS;
    }

    /** Compares an exact number with a float, which stands for any number that it keeps. Neither may be NULL. */
    static int compare(Type type, Vector exact, int row, double real) {
        double nearest = nearest(type, exact, row);
        int order = Double.compare(nearest, real + 0.0);
        return order != 0 || isKept(type, exact, row, nearest)
                ? order
                : Values.getDecimal(type, exact, row).compareTo(new BigDecimal(real));
    }

    private static double convert(Cursor row, Type type, Kept kept) throws BadValue {
        double nearest = nearest(type, row.argument(0), row.row);
        boolean mayRound = kept == Kept.NONE || (kept == Kept.WHOLE && Math.abs(nearest) < ALL_WHOLE_NUMBERS);
        if (!mayRound && !isKept(type, row.argument(0), row.row, nearest)) {
            throw new BadValue(
                    ErrorCode.TRUNCATION, "has more digits than a float64 holds (the expression (DT_R8)x rounds them)");
        }
        return nearest;
    }

    /** Where both operands are exact as doubles, the one rounding of their quotient is the right one. */
    private static double nearest(Type type, Vector exact, int row) {
        long unscaled = Unscaled.of(type, exact, row);
        return unscaled > -ALL_WHOLE_NUMBERS && unscaled < ALL_WHOLE_NUMBERS && type.scale() <= Type.LONG_DIGITS
                ? (double) unscaled / (double) ExactNumbers.powerOfTen(type.scale())
                : NumberInput.parseDouble(Values.getDecimal(type, exact, row).toString(), true);
    }

    private static boolean isKept(Type type, Vector exact, int row, double nearest) {
        long digits = Unscaled.of(type, exact, row);
        while (Math.abs(digits) >= SURE && digits % 10 == 0) {
            digits /= 10;
        }
        return (digits > -SURE && digits < SURE) || Floats.keeps(nearest, Values.getDecimal(type, exact, row));
    }
}
