package dev.tributary.expression;

import dev.tributary.data.ExactNumbers;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.diagnostic.BadValue;
import java.math.RoundingMode;
import java.util.List;

/** The binary operators on numbers. Exact numbers are computed in longs, and again in BigDecimal where those overflow. */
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
            case '+' ->
                LongArithmetic.of(
                        site,
                        type,
                        sum(leftShift, rightShift, 1),
                        row -> row.giveValue(row.decimal(0).add(row.decimal(1))),
                        left,
                        right);
            case '-' ->
                LongArithmetic.of(
                        site,
                        type,
                        sum(leftShift, rightShift, -1),
                        row -> row.giveValue(row.decimal(0).subtract(row.decimal(1))),
                        left,
                        right);
            case '*' ->
                LongArithmetic.of(
                        site,
                        type,
                        Arithmetic::product,
                        row -> row.giveValue(row.decimal(0).multiply(row.decimal(1))),
                        left,
                        right);
            case '/' -> site.compute(type, quotient(type, leftShift + right.type.scale()), left, right);
            default -> site.compute(type, remainder(leftShift, rightShift), left, right);
        };
    }

    private static LongArithmetic.Loop sum(int leftShift, int rightShift, int sign) {
        return (left, right, out) -> {
            for (int row = 0; row < out.length; row++) {
                out[row] = Unscaled.add(
                        Unscaled.shift(left.getLong(row), leftShift),
                        sign * Unscaled.shift(right.getLong(row), rightShift));
            }
        };
    }

    private static void product(Vector left, Vector right, long[] out) {
        for (int row = 0; row < out.length; row++) {
            out[row] = Unscaled.multiply(left.getLong(row), right.getLong(row));
        }
    }

    private static Kernel quotient(Type type, int shift) {
        RoundingMode mode = Types.isInteger(type) ? RoundingMode.DOWN : RoundingMode.HALF_EVEN;
        return row -> {
            if (!row.tryGive(Unscaled.divide(Unscaled.shift(row.unscaled(0), shift), divisor(row), mode))) {
                row.giveValue(row.decimal(0).divide(row.decimal(1), type.scale(), mode));
            }
        };
    }

    private static Kernel remainder(int leftShift, int rightShift) {
        return row -> {
            long dividend = Unscaled.shift(row.unscaled(0), leftShift);
            long divisor = Unscaled.shift(divisor(row), rightShift);
            if (dividend == Unscaled.BIG || divisor == Unscaled.BIG || !row.tryGive(dividend % divisor)) {
                row.giveValue(row.decimal(0).remainder(row.decimal(1)));
            }
        };
    }

    private static long divisor(Cursor row) throws BadValue {
        long divisor = row.unscaled(1);
        if (divisor == 0) {
            throw byZero();
        }
        return divisor;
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
