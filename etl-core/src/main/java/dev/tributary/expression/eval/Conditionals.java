package dev.tributary.expression.eval;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import java.util.Arrays;
import java.util.List;

/** The operations that evaluate an operand only for the rows that need it, so that it cannot fail any other. */
public final class Conditionals {
    private Conditionals() {}

    /** {@code ? :}, and {@code case when}, in which a NULL condition counts as false. */
    public static Expression choice(
            Expression condition, Expression chosen, Expression otherwise, boolean nullIsFalse) {
        boolean mayBeNull = chosen.mayBeNull() || otherwise.mayBeNull() || (condition.mayBeNull() && !nullIsFalse);
        return Expression.of(
                chosen.type(),
                mayBeNull,
                false,
                List.of(condition, chosen, otherwise),
                rows -> choose(rows, condition.evaluate(rows), chosen, otherwise, nullIsFalse));
    }

    private static Vector choose(
            Selection rows, Vector condition, Expression chosen, Expression otherwise, boolean nullIsFalse) {
        int[] trues = new int[rows.size()];
        int[] falses = new int[rows.size()];
        int trueCount = 0;
        int falseCount = 0;
        for (int row = 0; row < trues.length; row++) {
            int truth = (int) condition.getLong(row);
            trues[trueCount] = row;
            falses[falseCount] = row;
            trueCount += truth;
            falseCount += nullIsFalse || !condition.isNull(row) ? 1 - truth : 0;
        }
        Vector ifTrue = rows.evaluate(chosen, trues, trueCount);
        Vector ifFalse = rows.evaluate(otherwise, falses, falseCount);
        if (trueCount == rows.size() || falseCount == rows.size()) {
            return trueCount == 0 ? ifFalse : ifTrue;
        }
        return merge(rows, condition, ifTrue, ifFalse, nullIsFalse);
    }

    private static Vector merge(
            Selection rows, Vector condition, Vector chosen, Vector otherwise, boolean nullIsFalse) {
        VectorBuilder merged = new VectorBuilder(rows.size());
        for (int row = 0, nextTrue = 0, nextFalse = 0; row < rows.size(); row++) {
            if (condition.getLong(row) != 0) {
                merged.appendFrom(chosen, nextTrue++);
            } else if (nullIsFalse || !condition.isNull(row)) {
                merged.appendFrom(otherwise, nextFalse++);
            } else {
                merged.appendNull();
            }
            rows.checkRoom(merged.byteCount());
        }
        return merged.build();
    }

    /** The first operand that is not NULL. All are of one type. */
    public static Expression coalesce(List<Expression> operands) {
        boolean mayBeNull = operands.stream().allMatch(Expression::mayBeNull);
        return Expression.of(operands.get(0).type(), mayBeNull, false, operands, rows -> {
            Vector values = operands.get(0).evaluate(rows);
            for (int index = 1; index < operands.size() && values.mayHaveNulls(); index++) {
                values = fill(rows, values, operands.get(index));
            }
            return values;
        });
    }

    private static Vector fill(Selection rows, Vector values, Expression fallback) {
        int[] open = new int[rows.size()];
        int count = 0;
        for (int row = 0; row < open.length; row++) {
            open[count] = row;
            count += values.isNull(row) ? 1 : 0;
        }
        if (count == 0) {
            return values;
        }
        Vector fillings = rows.evaluate(fallback, open, count);
        VectorBuilder filled = new VectorBuilder(values.size());
        for (int row = 0, next = 0; row < values.size(); row++) {
            filled.appendFrom(values.isNull(row) ? fillings : values, values.isNull(row) ? next++ : row);
            rows.checkRoom(filled.byteCount());
        }
        return filled.build();
    }

    /** Three-valued {@code and} and {@code or}. */
    public static Expression logic(boolean isOr, Expression left, Expression right) {
        long deciding = isOr ? 1 : 0;
        return Expression.of(Type.BOOLEAN, left.mayBeNull() || right.mayBeNull(), false, List.of(left, right), rows -> {
            Vector first = left.evaluate(rows);
            int[] open = new int[rows.size()];
            int count = 0;
            for (int row = 0; row < open.length; row++) {
                open[count] = row;
                count += first.isNull(row) ? 1 : (int) (first.getLong(row) ^ deciding);
            }
            return count == 0 ? first : combine(first, rows.evaluate(right, open, count), open, deciding);
        });
    }

    private static Vector combine(Vector left, Vector right, int[] open, long deciding) {
        long[] truths = new long[open.length];
        Arrays.fill(truths, deciding);
        boolean[] nulls = left.mayHaveNulls() || right.mayHaveNulls() ? new boolean[open.length] : null;
        for (int at = 0; at < right.size(); at++) {
            int row = open[at];
            truths[row] = right.getLong(at);
            if (nulls != null && (right.isNull(at) || (left.isNull(row) && truths[row] != deciding))) {
                nulls[row] = true;
                truths[row] = 0;
            }
        }
        return new Vector(truths.length, truths, nulls);
    }
}
