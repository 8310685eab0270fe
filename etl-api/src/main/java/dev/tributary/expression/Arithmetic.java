package dev.tributary.expression;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.data.value.WideNumber;
import dev.tributary.diagnostic.BadValue;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.LongBinaryOperator;

/** The binary operators on numbers. Exact numbers are computed in the first that holds them of a long, a {@link WideNumber} and a BigDecimal. */
final class Arithmetic {
    private static final int QUOTIENT_PLACES = 12;

    private Arithmetic() {}

    static Term of(Site site, char operator, Term first, Term second) {
        if (operator == '+' && (Types.isText(first) || Types.isText(second))) {
            return TextFunctions.join(site, first, second);
        }
        Term left = site.number(first);
        Term right = site.number(second);
        if (!left.type.isExactNumber() || !right.type.isExactNumber()) {
            return site.compute(
                    Type.FLOAT64,
                    row -> row.giveReal(real(operator, row.real(0), row.real(1))),
                    site.real(left),
                    site.real(right));
        }
        Type type = Types.isInteger(left.type) && Types.isInteger(right.type)
                ? site.commonType(List.of(left, right))
                : decimalType(site, operator, Types.asDecimal(left), Types.asDecimal(right));
        return exact(site, operator, type, left, right);
    }

    static Term bitwise(Site site, char operator, Term first, Term second) {
        Term left = site.integer(first);
        Term right = site.integer(second);
        Kernel kernel = switch (operator) {
            case '&' -> row -> row.give(row.held(0) & row.held(1));
            case '|' -> row -> row.give(row.held(0) | row.held(1));
            default -> row -> row.give(row.held(0) ^ row.held(1));
        };
        return site.compute(site.commonType(List.of(left, right)), kernel, left, right);
    }

    private static Type decimalType(Site site, char operator, Type left, Type right) {
        int leftWhole = ExactNumbers.wholeDigits(left);
        int rightWhole = ExactNumbers.wholeDigits(right);
        int scale = Math.max(left.scale(), right.scale());
        if (operator == '*' && left.scale() + right.scale() > Type.MOST_DIGITS) {
            throw site.mistake("the product would have more than 38 decimal places."
                    + " Give a factor fewer, as in cast(ROUND(x, 6) as decimal(18,6)).");
        }
        return switch (operator) {
            case '*' -> Types.decimal(leftWhole + rightWhole, left.scale() + right.scale());
            case '/' -> Types.decimal(leftWhole + right.scale(), Math.max(QUOTIENT_PLACES, scale));
            case '%' -> Types.decimal(Math.min(leftWhole, rightWhole), scale);
            default -> Types.decimal(Math.max(leftWhole, rightWhole) + 1, scale);
        };
    }

    private static Term exact(Site site, char operator, Type type, Term left, Term right) {
        int leftShift = type.scale() - left.type.scale();
        int rightShift = type.scale() - right.type.scale();
        return switch (operator) {
            case '+', '-' -> sum(site, type, operator == '-', left, leftShift, right, rightShift);
            case '*' -> LongArithmetic.of(site, type, Arithmetic::product, Arithmetic::wideProduct, left, right);
            case '/' -> quotient(site, type, leftShift + right.type.scale(), left, right);
            default -> remainder(site, type, left, leftShift, right, rightShift);
        };
    }

    private static Term sum(
            Site site, Type type, boolean subtracts, Term left, int leftShift, Term right, int rightShift) {
        int sign = subtracts ? -1 : 1;
        LongArithmetic.Loop loop = (first, second, out) -> {
            for (int row = 0; row < out.length; row++) {
                out[row] = Unscaled.add(
                        Unscaled.shift(first.getLong(row), leftShift),
                        sign * Unscaled.shift(second.getLong(row), rightShift));
            }
        };
        Kernel general = row -> {
            WideNumber second = row.wide(1).shift(rightShift);
            if (!row.tryGive(row.wide(0).shift(leftShift).add(subtracts ? second.negate() : second))) {
                row.giveValue(row.decimal(0).add(subtracts ? row.decimal(1).negate() : row.decimal(1)));
            }
        };
        return LongArithmetic.of(site, type, loop, general, left, right);
    }

    private static void product(Vector left, Vector right, long[] out) {
        for (int row = 0; row < out.length; row++) {
            out[row] = Unscaled.multiply(left.getLong(row), right.getLong(row));
        }
    }

    private static void wideProduct(Cursor row) throws BadValue {
        if (!row.tryGive(row.wide(0).multiply(row.wide(1)))) {
            row.giveValue(row.decimal(0).multiply(row.decimal(1)));
        }
    }

    private static Term quotient(Site site, Type type, int shift, Term left, Term right) {
        RoundingMode mode = Types.isInteger(type) ? RoundingMode.DOWN : RoundingMode.HALF_EVEN;
        Kernel large = row -> {
            if (!row.tryGive(row.wide(0).shift(shift).divide(row.unscaled(1), mode))) {
                row.giveValue(row.decimal(0).divide(row.decimal(1), type.scale(), mode));
            }
        };
        Term quotient = division(
                site,
                type,
                (dividend, divisor) -> Unscaled.divide(Unscaled.shift(dividend, shift), divisor, mode),
                large,
                left,
                right);
        return Types.isInteger(type) ? quotient : site.fold(new Quotient(quotient));
    }

    private static Term remainder(Site site, Type type, Term left, int leftShift, Term right, int rightShift) {
        return division(
                site,
                type,
                (dividend, divisor) ->
                        Unscaled.remainder(Unscaled.shift(dividend, leftShift), Unscaled.shift(divisor, rightShift)),
                row -> row.giveValue(row.decimal(0).remainder(row.decimal(1))),
                left,
                right);
    }

    private static Term division(Site site, Type type, LongBinaryOperator small, Kernel large, Term left, Term right) {
        LongArithmetic.Loop loop = (dividends, divisors, out) -> {
            for (int row = 0; row < out.length; row++) {
                long divisor = divisors.getLong(row);
                out[row] = divisor == 0 ? Unscaled.BIG : small.applyAsLong(dividends.getLong(row), divisor);
            }
        };
        Kernel general = row -> {
            if (row.unscaled(1) == 0) {
                throw byZero();
            }
            if (!row.tryGive(small.applyAsLong(row.unscaled(0), row.unscaled(1)))) {
                large.compute(row);
            }
        };
        return LongArithmetic.of(site, type, loop, general, left, right);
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

    static BadValue byZero() {
        return Kernel.invalid("divides by zero");
    }
}
