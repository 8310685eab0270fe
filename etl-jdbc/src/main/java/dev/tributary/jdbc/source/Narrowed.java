package dev.tributary.jdbc.source;

import dev.tributary.dialect.Feature;
import dev.tributary.jdbc.dialect.Arguments;
import dev.tributary.jdbc.read.CursorFilter;
import dev.tributary.jdbc.transactions.FlowReader;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/** A statement that gives only the rows that a cursor may want: the recent ones, and those with no value. */
record Narrowed(String sql, Arguments arguments) {
    /** {@code select} has the relation's parameters, and can be followed by WHERE. */
    static Narrowed of(String select, CursorFilter filter, String orderBy, FlowReader reader) throws SQLException {
        Arguments own = reader.relation.arguments();
        String isNull = filter.column() + " IS NULL";
        boolean asksForNulls = !reader.relation.dialect().has(Feature.SCANS_FOR_OR)
                || mayHaveRows(select + " WHERE " + isNull, reader);
        return new Narrowed(
                select + " WHERE " + filter.sql() + (asksForNulls ? " OR " + isNull : "") + orderBy,
                new Arguments(
                        Stream.concat(own.types().stream(), Stream.of(filter.type()))
                                .toList(),
                        Stream.concat(own.values().stream(), Stream.of(filter.value()))
                                .toList()));
    }

    /** H2 refuses to look for NULL in a generated series. */
    private static boolean mayHaveRows(String sql, FlowReader reader) throws SQLException {
        AtomicBoolean mayHave = new AtomicBoolean(true);
        if (reader.canRecover()) {
            reader.attempt(() -> {
                try (PreparedStatement first = reader.prepare(sql)) {
                    reader.relation.arguments().bind(first, reader.relation.dialect());
                    first.setMaxRows(1);
                    mayHave.set(first.executeQuery().next());
                }
            });
        }
        return mayHave.get();
    }
}
