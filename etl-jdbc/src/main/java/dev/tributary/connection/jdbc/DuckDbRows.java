package dev.tributary.connection.jdbc;

import static java.util.stream.Collectors.joining;

import dev.tributary.data.Batch;
import dev.tributary.data.Type.Kind;
import dev.tributary.data.Vector;
import dev.tributary.data.text.TextFormatter;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A batch as the relation {@code s} of a statement. Each column is bound as one list of texts, which DuckDB casts. */
record DuckDbRows(DuckDbLoading loading, List<Target> targets) {
    /** A row's place in the batch, from 0. */
    static final String PLACE = "s.\"#place\"";

    String relation() {
        return IntStream.range(0, targets.size())
                .mapToObj(at -> ", unnest(?::VARCHAR[]) AS \"#" + at + "\"")
                .collect(joining("", "(SELECT unnest(range(?::INTEGER)) AS \"#place\"", ") s"));
    }

    String textOf(Target target) {
        return "s.\"#" + targets.indexOf(target) + "\"";
    }

    /** {@code cast} is CAST or TRY_CAST. */
    String valueOf(Target target, String cast) {
        return target.type().kind() == Kind.BINARY
                ? "unhex(" + textOf(target) + "[3:])"
                : cast + "(" + textOf(target) + " AS " + loading.typeOf(target.column()) + ")";
    }

    /** The condition that a row of the table, as {@code t}, has the key. */
    String matching(List<Target> key, String cast) {
        return key.stream()
                .map(part -> "t." + loading.dialect.quote(part.column().name()) + " = " + valueOf(part, cast))
                .collect(joining(" AND "));
    }

    /** Runs SQL that has the {@link #relation} once. */
    <T> T run(String sql, Batch rows, SqlFunction<PreparedStatement, T> action) throws SQLException {
        try (PreparedStatement statement = loading.connection.prepareStatement(sql)) {
            statement.setInt(1, rows.size());
            for (int at = 0; at < targets.size(); at++) {
                Vector text = TextFormatter.of(targets.get(at).type()).format(rows.column(at));
                String[] texts = new String[rows.size()];
                Arrays.setAll(texts, row -> text.isNull(row) ? null : text.getString(row));
                statement.setArray(at + 2, loading.connection.createArrayOf("VARCHAR", texts));
            }
            return action.apply(statement);
        }
    }
}
