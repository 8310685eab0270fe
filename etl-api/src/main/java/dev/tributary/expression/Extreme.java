package dev.tributary.expression;

import dev.tributary.data.Collation;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import java.util.List;

/** LEAST and GREATEST. They are NULL where any operand is, and the first of equals wins. */
final class Extreme extends Term {
    private final Order order;
    private final int losing;

    Extreme(boolean greatest, List<Term> operands, Collation collation) {
        super(operands.get(0).type, operands);
        order = new Order(type, type, collation);
        losing = greatest ? -1 : 1;
    }

    @Override
    Vector evaluate(Rows rows) {
        Vector best = operand(0, rows);
        for (int index = 1; index < operands.size(); index++) {
            Vector rival = operand(index, rows);
            long[] signs = order.signs(best, rival);
            VectorBuilder winners = new VectorBuilder(signs.length);
            for (int row = 0; row < signs.length; row++) {
                winners.appendFrom(
                        !best.isNull(row) && (rival.isNull(row) || signs[row] == losing) ? rival : best, row);
                rows.checkRoom(winners.byteCount());
            }
            best = winners.build();
        }
        return best;
    }
}
