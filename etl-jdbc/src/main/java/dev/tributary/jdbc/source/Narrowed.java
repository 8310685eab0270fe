package dev.tributary.jdbc.source;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.dialect.Feature;
import dev.tributary.jdbc.dialect.Arguments;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.read.CursorFilter;
import java.util.ArrayList;
import java.util.List;

/** A statement that gives only the rows that a cursor may want: the recent ones, and those with no value. */
record Narrowed(String sql, Arguments arguments) {
    /**
     * @param select can be followed by WHERE
     * @param arguments those of {@code before}, and then the {@code ofSelect} that are the select's own
     */
    static Narrowed of(
            String before,
            String select,
            String after,
            Arguments arguments,
            int ofSelect,
            CursorFilter filter,
            JdbcDialect dialect) {
        List<Type> types = new ArrayList<>(arguments.types());
        List<Vector> values = new ArrayList<>(arguments.values());
        types.add(filter.type());
        values.add(filter.value());
        String or = " OR ";
        if (dialect.has(Feature.SCANS_FOR_OR)) {
            or = " UNION ALL " + select + " WHERE ";
            int count = arguments.types().size();
            types.addAll(arguments.types().subList(count - ofSelect, count));
            values.addAll(arguments.values().subList(count - ofSelect, count));
        }
        return new Narrowed(
                before + select + " WHERE " + filter.sql() + or + filter.column() + " IS NULL" + after,
                new Arguments(types, values));
    }
}
