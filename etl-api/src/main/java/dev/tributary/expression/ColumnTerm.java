package dev.tributary.expression;

import dev.tributary.data.Schema;
import dev.tributary.data.Vector;
import java.util.List;

/** A column of the incoming row. */
final class ColumnTerm extends Term {
    private final int index;
    private final boolean isRounded;

    ColumnTerm(Schema schema, int index) {
        super(schema.type(index), !schema.column(index).required(), List.of());
        this.index = index;
        isRounded = schema.column(index).isRounded();
    }

    @Override
    boolean isRounded() {
        return isRounded;
    }

    @Override
    Vector evaluate(Rows rows) {
        return rows.column(index);
    }

    @Override
    int orderedLike() {
        return index;
    }
}
