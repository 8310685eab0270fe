package dev.tributary.expression.eval;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.Wording;
import dev.tributary.expression.syntax.SourceSpan;
import dev.tributary.function.ScalarFunction.Nulls;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Supplier;

/**
 * Runs a {@link Kernel} over the rows, and turns what it throws into row errors.
 *
 * @param kernels each batch takes its own, which may therefore have state
 */
public record ScalarCall(SourceSpan at, Type type, Nulls nulls, Supplier<Kernel> kernels, List<Expression> operands) {
    private static final int MOST_SHOWN = 4;
    private static final Vector[] NO_ARGUMENTS = {};

    public Expression toExpression() {
        boolean mayBeNull = nulls == Nulls.MAY_ARISE || (nulls == Nulls.PROPAGATE && Expression.anyMayBeNull(operands));
        return Expression.of(type, mayBeNull, true, operands, rows -> {
            Vector[] arguments = new Vector[operands.size()];
            Arrays.setAll(arguments, index -> operands.get(index).evaluate(rows));
            return apply(rows, arguments);
        });
    }

    Vector apply(Selection rows, Vector[] arguments) {
        boolean skipsNulls = false;
        for (Vector argument : arguments) {
            skipsNulls |= nulls != Nulls.NEVER && argument.mayHaveNulls();
        }
        Kernel kernel = kernels.get();
        RowCursor cursor = new RowCursor(type, operands, arguments, rows.size());
        String call = null;
        while (cursor.row < rows.size()) {
            try {
                run(kernel, cursor, skipsNulls ? arguments : NO_ARGUMENTS, rows);
            } catch (BadValue fault) {
                cursor.out().appendNull();
                call = call == null ? at.shown() : call;
                rows.fail(cursor.row, fault.code(), call + " " + fault.getMessage() + given(cursor));
                cursor.row++;
            }
        }
        return cursor.results();
    }

    /** Goes on to the last row, or to one that fails. */
    private static void run(Kernel kernel, RowCursor cursor, Vector[] nullable, Selection rows) throws BadValue {
        for (; cursor.row < rows.size(); cursor.row++) {
            if (anyNull(nullable, cursor.row)) {
                cursor.out().appendNull();
            } else {
                kernel.compute(cursor);
                rows.checkRoom(cursor.out().byteCount());
            }
        }
    }

    private static boolean anyNull(Vector[] arguments, int row) {
        for (Vector argument : arguments) {
            if (argument.isNull(row)) {
                return true;
            }
        }
        return false;
    }

    private String given(RowCursor cursor) {
        StringJoiner values = new StringJoiner(", ", ", given ", "");
        for (int index = 0; index < Math.min(cursor.count(), MOST_SHOWN); index++) {
            Type given = operands.get(index).type();
            String value = cursor.isNull(index)
                    ? "NULL"
                    : TextFormatter.of(given).toString(cursor.argument(index), cursor.row);
            values.add(given.isText() || given.equals(Type.BINARY) ? Wording.quoted(value) : value);
        }
        return values.toString();
    }
}
