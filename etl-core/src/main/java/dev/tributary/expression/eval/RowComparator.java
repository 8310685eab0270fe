package dev.tributary.expression.eval;

import dev.tributary.data.Collation;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import dev.tributary.data.value.Values;
import dev.tributary.data.value.WideNumber;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/** Compares the values of two columns row by row, as a sort would. */
final class RowComparator {
    private final Type left;
    private final Type right;
    private final UnaryOperator<Vector> comparable;

    /** The types are the same, or both are numbers. */
    RowComparator(Type left, Type right, Collation collation) {
        this.left = left;
        this.right = right;
        comparable = (left.isText() ? collation : Collation.BINARY).comparable();
    }

    /** -1, 0 or 1 for each row. That of a row with a NULL means nothing. */
    long[] signs(Vector first, Vector second) {
        long[] signs = new long[first.size()];
        if (left.isExactNumber() != right.isExactNumber()) {
            mixed(first, second, signs);
        } else if (left.isExactNumber()
                && (left.scale() != right.scale() || left.isWideDecimal() || right.isWideDecimal())) {
            decimals(first, second, signs);
        } else if (left.isHeldInBytes()) {
            bytes(comparable.apply(first), comparable.apply(second), signs);
        } else if (left.equals(Type.FLOAT64)) {
            // Adding zero makes the two zeros equal.
            Arrays.setAll(signs, row -> Double.compare(first.getDouble(row) + 0.0, second.getDouble(row) + 0.0));
        } else {
            longs(first, second, signs);
        }
        return signs;
    }

    private void mixed(Vector first, Vector second, long[] signs) {
        for (int row = 0; row < signs.length; row++) {
            if (!first.isNull(row) && !second.isNull(row)) {
                signs[row] = left.isExactNumber()
                        ? compare(left, first, row, second.getDouble(row))
                        : -compare(right, second, row, first.getDouble(row));
            }
        }
    }

    /** A float stands for any exact number that it keeps. */
    private static int compare(Type type, Vector exact, int row, double real) {
        double nearest = Unscaled.nearestFloat(type, exact, row);
        int order = Double.compare(nearest, real + 0.0);
        return order != 0 || Unscaled.isKeptBy(nearest, type, exact, row)
                ? order
                : Values.getDecimal(type, exact, row).compareTo(new BigDecimal(real));
    }

    private static void longs(Vector first, Vector second, long[] signs) {
        for (int row = 0; row < signs.length; row++) {
            long one = first.getLong(row);
            long other = second.getLong(row);
            // The sign bits of both differences, mended for overflow: a branch here would be a coin toss.
            long down = one - other;
            long up = other - one;
            signs[row] =
                    ((down ^ ((one ^ other) & (down ^ one))) >> 63) | ((up ^ ((one ^ other) & (up ^ other))) >>> 63);
        }
    }

    private static void bytes(Vector first, Vector second, long[] signs) {
        for (int row = 0; row < signs.length; row++) {
            signs[row] = Integer.signum(
                    Words.compare(first.bytes(), first.getLong(row), second.bytes(), second.getLong(row)));
        }
    }

    private void decimals(Vector first, Vector second, long[] signs) {
        int scale = Math.max(left.scale(), right.scale());
        WideNumber one = new WideNumber();
        WideNumber other = new WideNumber();
        for (int row = 0; row < signs.length; row++) {
            if (!first.isNull(row) && !second.isNull(row)) {
                long difference = Unscaled.add(
                        Unscaled.shift(Unscaled.of(left, first, row), scale - left.scale()),
                        -Unscaled.shift(Unscaled.of(right, second, row), scale - right.scale()));
                if (difference != Unscaled.BIG) {
                    signs[row] = Long.signum(difference);
                    continue;
                }
                one.set(first, row).shift(scale - left.scale());
                one.add(other.set(second, row).shift(scale - right.scale()).negate());
                signs[row] = one.hasOverflowed()
                        ? Values.getDecimal(left, first, row).compareTo(Values.getDecimal(right, second, row))
                        : one.signum();
            }
        }
    }
}
