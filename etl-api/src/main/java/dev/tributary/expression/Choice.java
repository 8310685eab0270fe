package dev.tributary.expression;

import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import java.util.List;

/** {@code ? :} and {@code case when}. Each branch is evaluated for the rows that take it. */
final class Choice extends Term {
    private final boolean nullIsFalse;

    Choice(Term condition, Term chosen, Term otherwise, boolean nullIsFalse) {
        super(
                chosen.type,
                chosen.mayBeNull || otherwise.mayBeNull || (condition.mayBeNull && !nullIsFalse),
                List.of(condition, chosen, otherwise));
        this.nullIsFalse = nullIsFalse;
    }

    @Override
    Vector evaluate(Rows rows) {
        Vector condition = operand(0, rows);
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
        Vector chosen = branch(1, rows, trues, trueCount);
        Vector otherwise = branch(2, rows, falses, falseCount);
        if (trueCount == rows.size() || falseCount == rows.size()) {
            return trueCount == 0 ? otherwise : chosen;
        }
        return merge(rows, condition, chosen, otherwise);
    }

    private Vector branch(int index, Rows rows, int[] taking, int count) {
        return count == 0 ? Vector.allNull(0) : operand(index, rows.select(taking, count));
    }

    private Vector merge(Rows rows, Vector condition, Vector chosen, Vector otherwise) {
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
}
