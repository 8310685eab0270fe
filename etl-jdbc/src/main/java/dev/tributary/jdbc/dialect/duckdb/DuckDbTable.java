package dev.tributary.jdbc.dialect.duckdb;

import static java.util.stream.Collectors.joining;

import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.jdbc.dialect.TableRules;
import dev.tributary.jdbc.dialect.WrittenColumns;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writing to DuckDB, with one statement for each batch. */
final class DuckDbTable extends TableRules {
    static final String OF_TABLE =
            " WHERE database_name ILIKE :catalog AND schema_name = :schema AND table_name = :table";

    DuckDbTable(Table table, Connection connection, JdbcDialect dialect) {
        super(table, connection, dialect);
    }

    /** A column that draws from a sequence is what DuckDB has for an identity. */
    @Override
    protected List<DbColumn> refinedColumns() throws SQLException {
        String sql = "SELECT column_name FROM duckdb_columns()" + OF_TABLE + " AND column_default LIKE 'nextval(%)'";
        List<String> numbered = ask(sql, null, row -> row.getString(1));
        return table.columns().stream()
                .map(column -> column.asIdentity(numbered.contains(column.name())))
                .toList();
    }

    /** The driver gives no time a scale. */
    @Override
    protected int secondPlaces(DbColumn time) {
        return switch (time.typeName()) {
            case "time_ns", "timestamp_ns" -> 9;
            case "timestamp_s" -> 0;
            case "timestamp_ms" -> 3;
            default -> 6;
        };
    }

    @Override
    public Screen screen(WrittenColumns columns) throws SQLException {
        return new DuckDbScreen(this, columns);
    }

    @Override
    public RowSink bulk(List<Target> targets) throws SQLException {
        DuckDbRows sent = new DuckDbRows(this, targets);
        String values =
                targets.stream().map(target -> sent.valueOf(target, "CAST")).collect(joining(", "));
        String sql = "INSERT INTO " + table.sql() + list(targets) + " SELECT " + values + " FROM " + sent.relation();
        return rows -> sent.run(sql, rows, PreparedStatement::execute);
    }

    @Override
    public @Nullable BulkChange bulkChange(WrittenColumns columns) throws SQLException {
        for (Target part : columns.key()) {
            if (part.type().isText() && comparesLoosely(part.column())) {
                return null;
            }
        }
        DuckDbRows sent = new DuckDbRows(this, columns.updatedThenKey());
        String pairs = sent.relation() + " WHERE " + sent.matching(columns.key(), "CAST");
        String count = "SELECT " + DuckDbRows.PLACE + ", count(*) FROM " + table.sql() + " t, " + pairs + " GROUP BY 1";
        String change = columns.updated().isEmpty()
                ? "DELETE FROM " + table.sql() + " t USING " + pairs
                : columns.updated().stream()
                        .map(target -> quote(target) + " = " + sent.valueOf(target, "CAST"))
                        .collect(joining(", ", "UPDATE " + table.sql() + " t SET ", " FROM " + pairs));
        return rows -> {
            int[] counts = new int[rows.size()];
            sent.run(
                    count, rows, query -> Sql.list(query.executeQuery(), met -> counts[met.getInt(1)] = met.getInt(2)));
            sent.run(change, rows, PreparedStatement::execute);
            return counts;
        };
    }

    @Override
    public boolean comparesLoosely(DbColumn text) throws SQLException {
        String exact = "SELECT 1 FROM duckdb_tables()" + OF_TABLE
                + " AND sql NOT ILIKE '%COLLATE%' AND current_setting('default_collation') = ''";
        return !text.isOfType("varchar") || first(exact, null).isEmpty();
    }
}
