package dev.tributary.expression;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import java.util.List;

/** The values of an expression under a type that holds them in the same way. */
public final class Retyped extends Expression {
    private final int orderedLike;

    public Retyped(Type type, Expression values, int orderedLike) {
        super(type, values.mayBeNull(), List.of(values));
        this.orderedLike = orderedLike;
    }

    @Override
    Vector evaluate(Selection rows) {
        return operands().get(0).evaluate(rows);
    }

    @Override
    Vector evaluateInLongs(Selection rows) {
        return operands().get(0).evaluateInLongs(rows);
    }

    @Override
    public int orderedLike() {
        return orderedLike;
    }
}
