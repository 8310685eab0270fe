package dev.tributary.expression;

import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import java.util.List;

/** The first operand that is not NULL. Each is evaluated only for the rows that still have no value. */
final class Coalesce extends Term {
    Coalesce(List<Term> operands) {
        super(operands.get(0).type, operands.stream().allMatch(operand -> operand.mayBeNull), operands);
    }

    @Override
    Vector evaluate(Rows rows) {
        Vector values = operand(0, rows);
        int[] open = new int[rows.size()];
        for (int index = 1; index < operands.size() && values.mayHaveNulls(); index++) {
            int count = 0;
            for (int row = 0; row < open.length; row++) {
                open[count] = row;
                count += values.isNull(row) ? 1 : 0;
            }
            if (count == 0) {
                break;
            }
            values = fill(rows, values, operand(index, rows.select(open, count)));
        }
        return values;
    }

    private static Vector fill(Rows rows, Vector values, Vector fallback) {
        VectorBuilder filled = new VectorBuilder(values.size());
        for (int row = 0, next = 0; row < values.size(); row++) {
            if (values.isNull(row)) {
                filled.appendFrom(fallback, next++);
            } else {
                filled.appendFrom(values, row);
            }
            rows.checkRoom(filled.byteCount());
        }
        return filled.build();
    }
}
