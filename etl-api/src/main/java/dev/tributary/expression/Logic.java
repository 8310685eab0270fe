package dev.tributary.expression;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import java.util.Arrays;
import java.util.List;

/** Three-valued {@code and} and {@code or}. The right side is evaluated only where the left does not decide. */
final class Logic extends Term {
    private final long deciding;

    Logic(boolean isOr, Term left, Term right) {
        super(Type.BOOLEAN, List.of(left, right));
        deciding = isOr ? 1 : 0;
    }

    @Override
    Vector evaluate(Rows rows) {
        Vector left = operand(0, rows);
        int[] open = new int[rows.size()];
        int count = undecided(left, open);
        return count == 0 ? left : combine(left, operand(1, rows.select(open, count)), open);
    }

    private int undecided(Vector left, int[] open) {
        int count = 0;
        for (int row = 0; row < open.length; row++) {
            open[count] = row;
            count += left.isNull(row) ? 1 : (int) (left.getLong(row) ^ deciding);
        }
        return count;
    }

    private Vector combine(Vector left, Vector right, int[] open) {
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
