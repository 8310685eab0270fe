package dev.tributary.expression;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import java.util.List;
import java.util.function.BiFunction;

/** Maps a whole column at once. */
final class Mapping extends Term {
    private final BiFunction<Vector, Rows, Vector> mapper;

    Mapping(Type type, boolean mayBeNull, Term operand, BiFunction<Vector, Rows, Vector> mapper) {
        super(type, mayBeNull, List.of(operand));
        this.mapper = mapper;
    }

    @Override
    boolean mayFail() {
        return true;
    }

    @Override
    Vector evaluate(Rows rows) {
        Vector values = operand(0, rows);
        // Rows may share their bytes, as those of a constant or a lookup do, and mapping gives each its own.
        rows.checkRoom(values.byteCount());
        return mapper.apply(values, rows);
    }
}
