package dev.tributary.expression;

import dev.tributary.data.Type;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.diagnostic.BadValue;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;

/** The functions on numbers. StrictMath gives the same digits on every machine. */
final class NumberFunctions {
    /** No double has a digit further from the point. */
    private static final int MOST_PLACES = 400;

    private NumberFunctions() {}

    static Term bind(BuiltIn function, Site site, List<Term> arguments) {
        Term value = site.number(arguments.get(0));
        Term zero = Constant.of(site.at(), Type.INT32, 0, true);
        return switch (function) {
            case ABS ->
                value.type.isExactNumber()
                        ? abs(site, value)
                        : real(site, value, row -> row.giveReal(Math.abs(row.real(0))));
            case CEILING -> round(site, value, zero, RoundingMode.CEILING);
            case FLOOR -> round(site, value, zero, RoundingMode.FLOOR);
            case ROUND ->
                round(site, value, arguments.size() > 1 ? site.integer(arguments.get(1)) : zero, RoundingMode.HALF_UP);
            case SIGN -> site.compute(Type.INT32, NumberFunctions::sign, site.rough(value));
            case SQUARE -> site.compute(Type.FLOAT64, row -> row.giveReal(row.real(0) * row.real(0)), site.real(value));
            case SQRT ->
                real(site, value, row -> {
                    if (row.real(0) < 0) {
                        throw Kernel.invalid("needs a number that is not negative");
                    }
                    row.giveReal(Math.sqrt(row.real(0)));
                });
            case EXP -> real(site, value, row -> row.giveReal(StrictMath.exp(row.real(0))));
            case LN -> real(site, value, row -> row.giveReal(StrictMath.log(positive(row))));
            case LOG -> real(site, value, row -> row.giveReal(StrictMath.log10(positive(row))));
            case POWER ->
                site.computeOrNull(Type.FLOAT64, NumberFunctions::power, site.real(value), site.real(arguments.get(1)));
            default -> {
                long mask = value.type.isNarrow() ? 0xFFFF_FFFFL : -1;
                yield site.compute(
                        Type.string(value.type.isNarrow() ? 8 : 16),
                        row -> row.out.appendString(
                                Long.toHexString(row.held(0) & mask).toUpperCase(Locale.ROOT)),
                        site.integer(value));
            }
        };
    }

    static Term negate(Site site, Term value) {
        if (!value.type.isExactNumber()) {
            return real(site, value, row -> row.giveReal(0 - row.real(0)));
        }
        LongArithmetic.Loop loop = (values, same, out) -> {
            for (int row = 0; row < out.length; row++) {
                out[row] = -values.getLong(row);
            }
        };
        Kernel general = row -> {
            if (!row.tryGive(row.wide(0).negate())) {
                row.giveValue(row.decimal(0).negate());
            }
        };
        return LongArithmetic.of(site, value.type, loop, general, value);
    }

    private static Term abs(Site site, Term value) {
        LongArithmetic.Loop loop = (values, same, out) -> {
            for (int row = 0; row < out.length; row++) {
                out[row] = Math.abs(values.getLong(row));
            }
        };
        Kernel general = row -> {
            if (!row.tryGive(row.wide(0).abs())) {
                row.giveValue(row.decimal(0).abs());
            }
        };
        return LongArithmetic.of(site, value.type, loop, general, value);
    }

    /** A root or a logarithm does not show the digits that its argument loses. */
    private static Term real(Site site, Term value, Kernel kernel) {
        return site.compute(Type.FLOAT64, kernel, site.rough(value));
    }

    /** The scale is kept, and a decimal gains the digit that 9.9 needs to become 10.0. */
    private static Term round(Site site, Term value, Term places, RoundingMode mode) {
        Type type = value.type;
        if (!type.isExactNumber()) {
            return site.compute(
                    type, row -> row.giveReal(round(row.real(0), row.atLeast(0, 1, "places"), mode)), value, places);
        }
        Type result = type.scale() == 0 ? type : Types.decimal(ExactNumbers.wholeDigits(type) + 1, type.scale());
        LongArithmetic.Loop loop = (values, wanted, out) -> {
            for (int row = 0; row < out.length; row++) {
                int dropped = type.scale() - (int) Math.min(type.scale(), wanted.getLong(row));
                out[row] = wanted.getLong(row) < 0
                        ? Unscaled.BIG
                        : Unscaled.shift(Unscaled.rescale(values.getLong(row), -dropped, mode), dropped);
            }
        };
        Kernel general = row -> {
            int dropped = Math.max(0, type.scale() - row.atLeast(0, 1, "places"));
            if (!row.tryGive(row.wide(0).rescale(-dropped, mode).shift(dropped))) {
                row.giveValue(row.decimal(0).setScale(type.scale() - dropped, mode));
            }
        };
        return LongArithmetic.of(site, result, loop, general, value, places);
    }

    /** Rounds the digits that the float is written with, so that 2.675 becomes 2.68. */
    private static double round(double value, int places, RoundingMode mode) {
        if (mode != RoundingMode.HALF_UP) {
            return (mode == RoundingMode.FLOOR ? Math.floor(value) : Math.ceil(value)) + 0.0;
        }
        long unscaled = Unscaled.ofReal(value, places, mode);
        if (unscaled != Unscaled.BIG) {
            return (double) unscaled / (double) ExactNumbers.powerOfTen(places);
        }
        return Double.isFinite(value)
                ? Double.parseDouble(ExactNumbers.shortest(value)
                        .setScale(Math.min(places, MOST_PLACES), mode)
                        .toString())
                : value;
    }

    private static void sign(Cursor row) throws BadValue {
        if (Double.isNaN(row.real(0))) {
            throw Kernel.invalid("needs a number");
        }
        row.give((long) Math.signum(row.real(0)));
    }

    private static double positive(Cursor row) throws BadValue {
        if (row.real(0) <= 0) {
            throw Kernel.invalid("needs a number above zero");
        }
        return row.real(0);
    }

    private static void power(Cursor row) throws BadValue {
        if (row.real(0) == 0 && row.real(1) < 0) {
            throw Arithmetic.byZero();
        }
        double power = StrictMath.pow(row.real(0), row.real(1));
        if (Double.isNaN(power)) {
            row.out.appendNull();
        } else {
            row.giveReal(power);
        }
    }
}
