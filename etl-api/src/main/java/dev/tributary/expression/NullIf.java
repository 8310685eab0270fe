package dev.tributary.expression;

import dev.tributary.data.Collation;
import dev.tributary.data.Vector;
import java.util.Arrays;
import java.util.List;

/** The first operand, or NULL where it equals the second. */
final class NullIf extends Term {
    private final Order order;

    NullIf(List<Term> both, Collation collation) {
        super(both.get(0).type, true, both);
        order = new Order(type, both.get(1).type, collation);
    }

    @Override
    Vector evaluate(Rows rows) {
        Vector values = operand(0, rows);
        Vector unwanted = operand(1, rows);
        long[] signs = order.signs(values, unwanted);
        int[] kept = new int[signs.length];
        Arrays.setAll(kept, row -> signs[row] == 0 && !unwanted.isNull(row) ? -1 : row);
        return values.gather(kept, kept.length);
    }
}
