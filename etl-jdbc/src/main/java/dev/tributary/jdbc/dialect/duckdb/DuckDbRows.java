package dev.tributary.jdbc.dialect.duckdb;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tributary.data.Batch;
import dev.tributary.data.Type.Kind;
import dev.tributary.data.Vector;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.TableRules;
import dev.tributary.jdbc.dialect.TableRules.Target;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A batch as the relation {@code s} of a statement. Each column is bound as one list of texts, which DuckDB casts. */
final class DuckDbRows {
    /** A row's place in the batch, from 0. */
    static final String PLACE = "s.\"#place\"";

    private final TableRules rules;
    private final List<Target> targets;
    private final Map<String, List<String>> types;

    DuckDbRows(TableRules rules, List<Target> targets) throws SQLException {
        this.rules = rules;
        this.targets = targets;
        types = rules.grouped("SELECT column_name, data_type FROM duckdb_columns()" + DuckDbTable.OF_TABLE);
    }

    String typeOf(DbColumn column) {
        return requireNonNull(types.get(column.name())).get(0);
    }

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
                : cast + "(" + textOf(target) + " AS " + typeOf(target.column()) + ")";
    }

    /** The condition that a row of the table, as {@code t}, has the key. */
    String matching(List<Target> key, String cast) {
        return key.stream()
                .map(part -> "t." + rules.quote(part) + " = " + valueOf(part, cast))
                .collect(joining(" AND "));
    }

    /** Runs SQL that has the {@link #relation} once. */
    <T> T run(String sql, Batch rows, Sql.Call<PreparedStatement, T> action) throws SQLException {
        try (PreparedStatement statement = rules.connection.prepareStatement(sql)) {
            statement.setInt(1, rows.size());
            for (int at = 0; at < targets.size(); at++) {
                Vector text = TextFormatter.of(targets.get(at).type()).format(rows.column(at));
                String[] texts = new String[rows.size()];
                Arrays.setAll(texts, row -> text.isNull(row) ? null : text.getString(row));
                statement.setArray(at + 2, rules.connection.createArrayOf("VARCHAR", texts));
            }
            return action.apply(statement);
        }
    }
}
