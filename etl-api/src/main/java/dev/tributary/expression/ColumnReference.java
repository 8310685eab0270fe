package dev.tributary.expression;

import dev.tributary.data.Schema;
import dev.tributary.data.Vector;
import java.util.List;

/** A column of the incoming row. */
public final class ColumnReference extends Expression {
    private final int index;
    private final boolean isRounded;

    public ColumnReference(Schema schema, int index) {
        super(schema.type(index), !schema.column(index).required(), List.of());
        this.index = index;
        isRounded = schema.column(index).isRounded();
    }

    @Override
    public boolean isRounded() {
        return isRounded;
    }

    @Override
    Vector evaluate(Selection rows) {
        return rows.column(index);
    }

    @Override
    public int orderedLike() {
        return index;
    }
}
