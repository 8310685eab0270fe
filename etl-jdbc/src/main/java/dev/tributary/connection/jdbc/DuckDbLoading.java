package dev.tributary.connection.jdbc;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tributary.data.Type.Kind;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Writing to DuckDB, with one statement for each batch. */
final class DuckDbLoading extends Loading {
    private Map<String, List<String>> types = Map.of();

    DuckDbLoading(Table table, Connection connection, Dialect dialect) {
        super(table, connection, dialect);
    }

    /** The FROM and WHERE of a question about one table. {@code listing} is like duckdb_columns. */
    static String about(String listing) {
        return " FROM " + listing + "() WHERE database_name ILIKE ? AND schema_name = ? AND table_name = ?";
    }

    /** The values for {@link #about}. */
    static String[] place(Table.Home home, String table, Connection connection) throws SQLException {
        return new String[] {home.catalogOn(connection), home.schema(), table};
    }

    String[] place() throws SQLException {
        return place(table.home(), table.name(), connection);
    }

    String typeOf(DbColumn column) {
        return requireNonNull(types.get(column.name())).get(0);
    }

    private DuckDbRows rowsOf(List<Target> targets) throws SQLException {
        if (types.isEmpty()) {
            types = grouped("SELECT column_name, data_type" + about("duckdb_columns"), place());
        }
        return new DuckDbRows(this, targets);
    }

    /** The driver gives no time a scale. */
    @Override
    public List<ValueLimit> limits(Target target) throws SQLException {
        Kind kind = target.type().kind();
        if (kind != Kind.TIME && kind != Kind.TIMESTAMP && kind != Kind.TIMESTAMPTZ) {
            return super.limits(target);
        }
        return switch (target.column().typeName()) {
            case "time_ns", "timestamp_ns" -> List.of();
            case "timestamp_s" -> List.of(ValueLimit.secondPlaces(0));
            case "timestamp_ms" -> List.of(ValueLimit.secondPlaces(3));
            default -> List.of(ValueLimit.secondPlaces(6));
        };
    }

    @Override
    public Optional<Screen> screen(Screen.Columns columns) throws SQLException {
        return Optional.of(new DuckDbScreen(this, rowsOf(columns.all()), columns));
    }

    @Override
    public Optional<RowSink> bulk(List<Target> targets) throws SQLException {
        DuckDbRows sent = rowsOf(targets);
        String sql = targets.stream()
                        .map(target -> dialect.quote(target.column().name()))
                        .collect(joining(", ", "INSERT INTO " + table.sql() + " (", ") SELECT "))
                + targets.stream().map(target -> sent.valueOf(target, "CAST")).collect(joining(", "))
                + " FROM " + sent.relation();
        return Optional.of(rows -> sent.run(sql, rows, PreparedStatement::execute));
    }

    @Override
    public Optional<BulkChange> bulkChange(List<Target> updated, List<Target> key) throws SQLException {
        for (Target part : key) {
            if (part.type().isText() && comparesLoosely(part.column())) {
                return Optional.empty();
            }
        }
        DuckDbRows sent = rowsOf(Stream.concat(updated.stream(), key.stream()).toList());
        String pairs = sent.relation() + " WHERE " + sent.matching(key, "CAST");
        String count = "SELECT " + DuckDbRows.PLACE + ", count(*) FROM " + table.sql() + " t, " + pairs + " GROUP BY 1";
        String change = updated.isEmpty()
                ? "DELETE FROM " + table.sql() + " t USING " + pairs
                : updated.stream()
                        .map(target -> dialect.quote(target.column().name()) + " = " + sent.valueOf(target, "CAST"))
                        .collect(joining(", ", "UPDATE " + table.sql() + " t SET ", " FROM " + pairs));
        return Optional.of(rows -> {
            int[] counts = sent.run(count, rows, query -> countsOf(query.executeQuery(), rows.size()));
            sent.run(change, rows, PreparedStatement::execute);
            return counts;
        });
    }

    private static int[] countsOf(ResultSet met, int size) throws SQLException {
        int[] counts = new int[size];
        while (met.next()) {
            counts[met.getInt(1)] = met.getInt(2);
        }
        return counts;
    }

    @Override
    public boolean comparesLoosely(DbColumn text) throws SQLException {
        String sql = "SELECT 1" + about("duckdb_tables")
                + " AND sql NOT ILIKE '%COLLATE%' AND current_setting('default_collation') = ''";
        return !text.isOfType("varchar") || Sql.texts(connection, sql, place()).isEmpty();
    }

    @Override
    public Optional<String> catchUp(DbColumn identity) throws SQLException {
        String sql =
                "SELECT format('SELECT setval(''{}'', {})', drawn, most) FROM (SELECT regexp_extract(column_default, '''(.*)''', 1) AS drawn"
                        + about("duckdb_columns") + " AND column_name = ?), (SELECT max("
                        + dialect.quote(identity.name())
                        + ") AS most FROM " + table.sql() + "), duckdb_sequences()"
                        + " WHERE sequence_name ILIKE trim(split_part(drawn, '.', -1), '\"') AND increment_by > 0"
                        + " GROUP BY drawn, most HAVING most > max(coalesce(last_value, start_value - 1))";
        String[] place = place();
        return Sql.texts(connection, sql, place[0], place[1], place[2], identity.name()).stream()
                .findFirst();
    }

    @Override
    public Map<String, List<String>> constraints() throws SQLException {
        return grouped(
                "SELECT constraint_name, unnest(constraint_column_names)" + about("duckdb_constraints"), place());
    }
}
