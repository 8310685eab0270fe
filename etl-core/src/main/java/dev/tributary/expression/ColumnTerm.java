package dev.tributary.expression;

import dev.tributary.data.Schema;
import dev.tributary.data.Vector;
import java.util.List;

/** A column of the incoming row. */
final class ColumnTerm extends Term {
    private final int index;

    ColumnTerm(Schema schema, int index) {
        super(schema.type(index), !schema.column(index).required(), List.of());
        this.index = index;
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
