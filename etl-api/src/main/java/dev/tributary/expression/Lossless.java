package dev.tributary.expression;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import java.util.List;

/** The values of a term under a type that holds them in the same way, and in the same order as a column. */
sealed class Lossless extends Term permits Quotient {
    private final int column;

    /** {@code converted} came from {@code source} by a conversion that keeps order and equality. */
    Lossless(Type type, Term converted, Term source) {
        super(type, List.of(converted));
        column = source.orderedLike();
    }

    @Override
    Vector evaluate(Rows rows) {
        return operand(0, rows);
    }

    @Override
    Vector evaluateInLongs(Rows rows) {
        return operands.get(0).evaluateInLongs(rows);
    }

    @Override
    int orderedLike() {
        return column;
    }
}
