package dev.tributary.expression.check;

import dev.tributary.data.Type;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.data.value.WideNumber;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.expression.eval.ExactOperation.Loop;
import dev.tributary.expression.eval.Expression;
import dev.tributary.expression.eval.Kernel;
import dev.tributary.expression.eval.RowCursor;
import dev.tributary.expression.eval.Unscaled;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.LongBinaryOperator;

/**
 * The operators on numbers, and the {@code +} of texts. Exact numbers are computed in the first that holds them of a
 * long, a {@link WideNumber} and a BigDecimal.
 */
public final class Arithmetic {
    private static final int QUOTIENT_PLACES = 12;

    private Arithmetic() {}

    public static Expression binary(CallSite site, char operator, Expression first, Expression second) {
        if (operator == '+' && (first.isText() || second.isText())) {
            return join(site, first, second);
        }
        Expression left = site.number(first);
        Expression right = site.number(second);
        if (!left.type().isExactNumber() || !right.type().isExactNumber()) {
            Kernel kernel = row -> row.appendDouble(real(operator, row.getDouble(0), row.getDouble(1)));
            return site.compute(Type.FLOAT64, kernel, site.real(left), site.real(right));
        }
        Type type = left.type().isInteger() && right.type().isInteger()
                ? site.commonType(List.of(left, right))
                : decimalType(site, operator, CallSite.asDecimal(left), CallSite.asDecimal(right));
        return switch (operator) {
            case '+', '-' -> sum(site, type, operator == '-', left, right);
            case '*' -> product(site, type, left, right);
            case '/' -> quotient(site, type, left, right);
            default -> remainder(site, type, left, right);
        };
    }

    public static Expression bitwise(CallSite site, char operator, Expression first, Expression second) {
        Expression left = site.integer(first);
        Expression right = site.integer(second);
        Kernel kernel = switch (operator) {
            case '&' -> row -> row.append(row.getLong(0) & row.getLong(1));
            case '|' -> row -> row.append(row.getLong(0) | row.getLong(1));
            default -> row -> row.append(row.getLong(0) ^ row.getLong(1));
        };
        return site.compute(site.commonType(List.of(left, right)), kernel, left, right);
    }

    /** Negates a number; or, for its absolute value, only one that is negative. */
    public static Expression negate(CallSite site, Expression value, boolean onlyNegative) {
        if (!value.type().isExactNumber()) {
            Kernel kernel = row -> row.appendDouble(onlyNegative ? Math.abs(row.getDouble(0)) : 0 - row.getDouble(0));
            return site.compute(Type.FLOAT64, kernel, value);
        }
        Loop loop = (values, same, out) -> {
            for (int row = 0; row < out.length; row++) {
                out[row] = onlyNegative ? Math.abs(values.getLong(row)) : -values.getLong(row);
            }
        };
        Kernel general = onlyNegative
                ? Kernel.exact(row -> row.wide(0).abs(), row -> row.decimal(0).abs())
                : Kernel.exact(
                        row -> row.wide(0).negate(), row -> row.decimal(0).negate());
        return site.computeExact(value.type(), loop, general, value);
    }

    private static Expression join(CallSite site, Expression left, Expression right) {
        long size =
                (long) site.text(left).type().size() + site.text(right).type().size();
        boolean unlimited = left.type().size() == 0 || right.type().size() == 0 || size > RowCursor.LONGEST_TEXT;
        return site.compute(Type.string(unlimited ? 0 : (int) size), Arithmetic::concatenate, left, right);
    }

    /** A NULL has no bytes, and so adds nothing. */
    public static void concatenate(RowCursor row) throws BadValue {
        for (int argument = 0; argument < row.count(); argument++) {
            row.write(argument);
        }
        row.appendText();
    }

    private static Type decimalType(CallSite site, char operator, Type left, Type right) {
        int leftWhole = ExactNumbers.wholeDigits(left);
        int rightWhole = ExactNumbers.wholeDigits(right);
        int scale = Math.max(left.scale(), right.scale());
        if (operator == '*' && left.scale() + right.scale() > Type.MOST_DIGITS) {
            throw site.mistake("the product would have more than 38 decimal places."
                    + " Give a factor fewer, as in cast(ROUND(x, 6) as decimal(18,6)).");
        }
        return switch (operator) {
            case '*' -> CallSite.decimal(leftWhole + rightWhole, left.scale() + right.scale());
            case '/' -> CallSite.decimal(leftWhole + right.scale(), Math.max(QUOTIENT_PLACES, scale));
            case '%' -> CallSite.decimal(Math.min(leftWhole, rightWhole), scale);
            default -> CallSite.decimal(Math.max(leftWhole, rightWhole) + 1, scale);
        };
    }

    private static Expression sum(CallSite site, Type type, boolean subtracts, Expression left, Expression right) {
        int leftShift = type.scale() - left.type().scale();
        int rightShift = type.scale() - right.type().scale();
        int sign = subtracts ? -1 : 1;
        Loop loop = (first, second, out) -> {
            for (int row = 0; row < out.length; row++) {
                out[row] = Unscaled.add(
                        Unscaled.shift(first.getLong(row), leftShift),
                        sign * Unscaled.shift(second.getLong(row), rightShift));
            }
        };
        Kernel general = row -> {
            WideNumber second = row.wide(1).shift(rightShift);
            if (!row.tryAppend(row.wide(0).shift(leftShift).add(subtracts ? second.negate() : second))) {
                row.appendValue(row.decimal(0).add(subtracts ? row.decimal(1).negate() : row.decimal(1)));
            }
        };
        return site.computeExact(type, loop, general, left, right);
    }

    private static Expression product(CallSite site, Type type, Expression left, Expression right) {
        Loop loop = (first, second, out) -> {
            for (int row = 0; row < out.length; row++) {
                out[row] = Unscaled.multiply(first.getLong(row), second.getLong(row));
            }
        };
        Kernel general = Kernel.exact(
                row -> row.wide(0).multiply(row.wide(1)), row -> row.decimal(0).multiply(row.decimal(1)));
        return site.computeExact(type, loop, general, left, right);
    }

    private static Expression quotient(CallSite site, Type type, Expression left, Expression right) {
        int shift = type.scale() - left.type().scale() + right.type().scale();
        RoundingMode mode = type.isInteger() ? RoundingMode.DOWN : RoundingMode.HALF_EVEN;
        LongBinaryOperator small =
                (dividend, divisor) -> Unscaled.divide(Unscaled.shift(dividend, shift), divisor, mode);
        Kernel large = Kernel.exact(
                row -> row.wide(0).shift(shift).divide(row.unscaled(1), mode),
                row -> row.decimal(0).divide(row.decimal(1), type.scale(), mode));
        Expression quotient = division(site, type, small, large, left, right);
        return type.isInteger() ? quotient : site.simplify(quotient.as(type, true, -1));
    }

    private static Expression remainder(CallSite site, Type type, Expression left, Expression right) {
        int leftShift = type.scale() - left.type().scale();
        int rightShift = type.scale() - right.type().scale();
        LongBinaryOperator small = (dividend, divisor) ->
                Unscaled.remainder(Unscaled.shift(dividend, leftShift), Unscaled.shift(divisor, rightShift));
        Kernel large = row -> row.appendValue(row.decimal(0).remainder(row.decimal(1)));
        return division(site, type, small, large, left, right);
    }

    private static Expression division(
            CallSite site, Type type, LongBinaryOperator small, Kernel large, Expression... both) {
        Kernel general = row -> {
            if (row.unscaled(1) == 0) {
                throw byZero();
            }
            if (!row.tryAppend(small.applyAsLong(row.unscaled(0), row.unscaled(1)))) {
                large.compute(row);
            }
        };
        Loop loop = (dividends, divisors, out) -> {
            for (int row = 0; row < out.length; row++) {
                long divisor = divisors.getLong(row);
                out[row] = divisor == 0 ? Unscaled.BIG : small.applyAsLong(dividends.getLong(row), divisor);
            }
        };
        return site.computeExact(type, loop, general, both);
    }

    private static double real(char operator, double left, double right) throws BadValue {
        if (right == 0 && (operator == '/' || operator == '%')) {
            throw byZero();
        }
        return switch (operator) {
            case '+' -> left + right;
            case '-' -> left - right;
            case '*' -> left * right;
            case '/' -> left / right;
            default -> left % right;
        };
    }

    public static BadValue byZero() {
        return Kernel.invalid("divides by zero");
    }
}
