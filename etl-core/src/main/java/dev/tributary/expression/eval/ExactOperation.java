package dev.tributary.expression.eval;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import java.util.Arrays;
import java.util.List;

/**
 * Exact arithmetic or a change of scale, as one loop over a batch's longs. A wide decimal stays in longs from one such
 * operation to the next. A batch with any value that does not fit goes to the general call instead.
 */
public record ExactOperation(Loop loop, ScalarCall general) {
    /**
     * Gives {@link Unscaled#BIG} where it cannot compute a row. With one operand, that is both left and right.
     * Each operation has a loop of its own, since a call for each row would double its time.
     */
    public interface Loop {
        void run(Vector left, Vector right, long[] out);
    }

    public Expression toExpression() {
        List<Expression> operands = general.operands();
        return Expression.of(general.type(), Expression.anyMayBeNull(operands), true, operands, rows -> {
            Vector[] arguments = new Vector[operands.size()];
            Arrays.setAll(arguments, index -> operands.get(index).evaluateInLongs(rows));
            Vector left = inLongs(arguments[0]);
            Vector right = arguments.length == 1 ? left : inLongs(arguments[1]);
            long[] results = new long[rows.size()];
            loop.run(left, right, results);
            boolean[] nulls = left.mayHaveNulls() || right.mayHaveNulls() ? clearNulls(left, right, results) : null;
            if (allWithin(Unscaled.largest(general.type()), results)) {
                return new Vector(results.length, results, nulls);
            }
            Arrays.setAll(arguments, index -> canonical(operands.get(index).type(), arguments[index]));
            return general.apply(rows, arguments);
        });
    }

    private static boolean allWithin(long largest, long[] results) {
        for (long result : results) {
            if (result > largest || result < -largest) {
                return false;
            }
        }
        return true;
    }

    private static boolean[] clearNulls(Vector left, Vector right, long[] results) {
        boolean[] nulls = new boolean[results.length];
        for (int row = 0; row < results.length; row++) {
            nulls[row] = left.isNull(row) || right.isNull(row);
            results[row] = nulls[row] ? 0 : results[row];
        }
        return nulls;
    }

    private static Vector inLongs(Vector values) {
        if (!values.holdsBytes()) {
            return values;
        }
        long[] longs = new long[values.size()];
        Arrays.setAll(longs, row -> values.isNull(row) ? 0 : Unscaled.ofWide(values, row));
        return values.withValues(longs);
    }

    /** As every other reader expects the type to be held. */
    static Vector canonical(Type type, Vector values) {
        if (!type.isWideDecimal() || values.holdsBytes()) {
            return values;
        }
        int width = 2 * Long.BYTES;
        long[] spans = new long[values.size()];
        byte[] bytes = new byte[spans.length * width + Words.PADDING];
        for (int row = 0; row < spans.length; row++) {
            Words.putBigEndian(bytes, row * width, values.getLong(row) >> 63);
            Words.putBigEndian(bytes, row * width + Long.BYTES, values.getLong(row));
            spans[row] = values.isNull(row) ? 0 : Vector.span(row * width, width);
        }
        return values.withSpans(spans, bytes);
    }
}
