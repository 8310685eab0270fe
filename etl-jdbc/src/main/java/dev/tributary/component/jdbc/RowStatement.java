package dev.tributary.component.jdbc;

import static java.util.stream.Collectors.joining;

import dev.tributary.connection.jdbc.Loading;
import dev.tributary.connection.jdbc.Setter;
import dev.tributary.connection.jdbc.Statements;
import dev.tributary.data.Batch;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A statement that is run once for each row, in batches. */
final class RowStatement implements AutoCloseable {
    private final Connection connection;
    private final String sql;
    private final int[] columns;
    private final Setter[] setters;
    private @Nullable PreparedStatement statement;

    private RowStatement(Mapping mapping, String sql, List<Mapping.Pair> parameters) {
        connection = mapping.loading().connection();
        this.sql = sql;
        columns = mapping.indexesOf(parameters);
        setters = parameters.stream()
                .map(pair -> mapping.loading().setter(pair.target()))
                .toArray(Setter[]::new);
    }

    static RowStatement insert(Mapping mapping) {
        List<Mapping.Pair> inserted = mapping.those(Mapping.Pair::inserted);
        return new RowStatement(
                mapping,
                "INSERT INTO " + table(mapping) + " (" + list(mapping, inserted, "%s", ", ") + ")"
                        + (mapping.overridesIdentity() ? mapping.loading().overridingClause() : "")
                        + " VALUES (" + list(mapping, inserted, "%2$s", ", ") + ")",
                inserted);
    }

    /** With nothing but a key to set, it only tells whether the row is there. */
    static RowStatement update(Mapping mapping) {
        List<Mapping.Pair> key = mapping.those(Mapping.Pair::key);
        List<Mapping.Pair> updated = mapping.those(Mapping.Pair::updated);
        String first = list(mapping, key.subList(0, 1), "%s", "");
        String changes = updated.isEmpty() ? first + " = " + first : list(mapping, updated, "%s = %s", ", ");
        return new RowStatement(
                mapping,
                "UPDATE " + table(mapping) + " SET " + changes + " WHERE " + list(mapping, key, "%s = %s", " AND "),
                Stream.concat(updated.stream(), key.stream()).toList());
    }

    static RowStatement delete(Mapping mapping) {
        List<Mapping.Pair> key = mapping.those(Mapping.Pair::key);
        return new RowStatement(
                mapping, "DELETE FROM " + table(mapping) + " WHERE " + list(mapping, key, "%s = %s", " AND "), key);
    }

    private static String table(Mapping mapping) {
        return mapping.loading().table().sql();
    }

    /** {@code form} takes a column's name, and then the placeholder for its value. */
    private static String list(Mapping mapping, List<Mapping.Pair> pairs, String form, String separator) {
        Loading loading = mapping.loading();
        return Mapping.targetsOf(pairs).stream()
                .map(target ->
                        form.formatted(loading.dialect().quote(target.column().name()), loading.placeholder(target)))
                .collect(joining(separator));
    }

    /** Returns how many of the table's rows each of these met. */
    int[] run(Batch rows) throws SQLException {
        if (statement == null) {
            statement = connection.prepareStatement(sql);
        }
        for (int row = 0; row < rows.size(); row++) {
            for (int at = 0; at < columns.length; at++) {
                setters[at].set(statement, at + 1, rows.column(columns[at]), row);
            }
            statement.addBatch();
        }
        return statement.executeBatch();
    }

    /** It is prepared anew if it is run again, since not every driver's statement survives a failure. */
    @Override
    public void close() {
        Statements.closeQuietly(statement);
        statement = null;
    }
}
