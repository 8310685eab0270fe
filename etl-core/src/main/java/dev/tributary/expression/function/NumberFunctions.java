package dev.tributary.expression.function;

import dev.tributary.data.Type;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.expression.check.Arithmetic;
import dev.tributary.expression.check.CallSite;
import dev.tributary.expression.eval.Constant;
import dev.tributary.expression.eval.ExactOperation.Loop;
import dev.tributary.expression.eval.Expression;
import dev.tributary.expression.eval.Kernel;
import dev.tributary.expression.eval.RowCursor;
import dev.tributary.expression.eval.Unscaled;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;

/** The functions on numbers. StrictMath gives the same digits on every machine. */
final class NumberFunctions {
    /** No double has a digit further from the point. */
    private static final int MOST_PLACES = 400;

    private NumberFunctions() {}

    static Expression bind(BuiltIn function, CallSite site, List<Expression> arguments) {
        Expression value = site.number(arguments.get(0));
        Expression zero = Constant.of(site.at(), Type.INT32, 0, true);
        return switch (function) {
            case ABS -> Arithmetic.negate(site, value, true);
            case CEILING -> round(site, value, zero, RoundingMode.CEILING);
            case FLOOR -> round(site, value, zero, RoundingMode.FLOOR);
            case ROUND ->
                round(site, value, arguments.size() > 1 ? site.integer(arguments.get(1)) : zero, RoundingMode.HALF_UP);
            case SIGN -> site.compute(Type.INT32, NumberFunctions::sign, site.rough(value));
            case SQRT -> real(site, value, NumberFunctions::root);
            case EXP -> real(site, value, row -> row.appendDouble(StrictMath.exp(row.getDouble(0))));
            case LN -> real(site, value, row -> row.appendDouble(StrictMath.log(positive(row))));
            case LOG -> real(site, value, row -> row.appendDouble(StrictMath.log10(positive(row))));
            default -> {
                long mask = value.type().isNarrow() ? 0xFFFF_FFFFL : -1;
                Kernel hex = row ->
                        row.appendValue(Long.toHexString(row.getLong(0) & mask).toUpperCase(Locale.ROOT));
                yield site.compute(Type.string(value.type().isNarrow() ? 8 : 16), hex, site.integer(value));
            }
        };
    }

    /** A root or a logarithm does not show the digits that its argument loses. */
    private static Expression real(CallSite site, Expression value, Kernel kernel) {
        return site.compute(Type.FLOAT64, kernel, site.rough(value));
    }

    /** The scale is kept, and a decimal gains the digit that 9.9 needs to become 10.0. */
    private static Expression round(CallSite site, Expression value, Expression places, RoundingMode mode) {
        Type type = value.type();
        if (!type.isExactNumber()) {
            Kernel kernel = row -> row.appendDouble(round(row.getDouble(0), row.atLeast(0, 1, "places"), mode));
            return site.compute(type, kernel, value, places);
        }
        Type result = type.scale() == 0 ? type : CallSite.decimal(ExactNumbers.wholeDigits(type) + 1, type.scale());
        Loop loop = (values, wanted, out) -> {
            for (int row = 0; row < out.length; row++) {
                int dropped = type.scale() - (int) Math.min(type.scale(), wanted.getLong(row));
                out[row] = wanted.getLong(row) < 0
                        ? Unscaled.BIG
                        : Unscaled.shift(Unscaled.rescale(values.getLong(row), -dropped, mode), dropped);
            }
        };
        Kernel general = row -> {
            int dropped = Math.max(0, type.scale() - row.atLeast(0, 1, "places"));
            if (!row.tryAppend(row.wide(0).rescale(-dropped, mode).shift(dropped))) {
                row.appendValue(row.decimal(0).setScale(type.scale() - dropped, mode));
            }
        };
        return site.computeExact(result, loop, general, value, places);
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

    private static void sign(RowCursor row) throws BadValue {
        if (Double.isNaN(row.getDouble(0))) {
            throw Kernel.invalid("needs a number");
        }
        row.append((long) Math.signum(row.getDouble(0)));
    }

    private static void root(RowCursor row) throws BadValue {
        if (row.getDouble(0) < 0) {
            throw Kernel.invalid("needs a number that is not negative");
        }
        row.appendDouble(Math.sqrt(row.getDouble(0)));
    }

    private static double positive(RowCursor row) throws BadValue {
        if (row.getDouble(0) <= 0) {
            throw Kernel.invalid("needs a number above zero");
        }
        return row.getDouble(0);
    }
}
