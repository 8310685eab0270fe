package dev.tributary.connection.jdbc;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Asks SQL Server for a query's columns without running it. The driver would use FMTONLY, under which a query that begins
 * with WITH fails, a procedure may run after all, and an error leaves the session giving no rows.
 */
final class SqlServerDescription {
    private record Described(String name, String type, boolean nullable) {}

    private SqlServerDescription() {}

    static List<DbColumn> of(String sql, List<Argument> arguments, Dialect dialect, Connection connection)
            throws SQLException {
        String declarations = IntStream.range(0, arguments.size())
                .mapToObj(at ->
                        "@etl" + at + " " + dialect.ddlOf(arguments.get(at).type(), false))
                .collect(joining(", "));
        List<Described> described = Sql.list(
                connection,
                "EXEC sys.sp_describe_first_result_set ?, ?",
                row -> new Described(
                        Objects.requireNonNullElse(row.getString("name"), ""),
                        // A CLR type, such as geography, may have none, and is sent as bytes.
                        Objects.requireNonNullElse(row.getString("system_type_name"), "varbinary(max)"),
                        row.getBoolean("is_nullable")),
                SqlLexer.withMarks(sql, dialect.syntax(), arguments.size(), at -> "@etl" + at),
                declarations);
        if (described.isEmpty()) {
            throw new SQLException("it gives no result. Run it with a <sql> task");
        }
        return asTheDriverHas(described, connection);
    }

    /** A result of those types has the driver describe them just as it will the query's own. */
    private static List<DbColumn> asTheDriverHas(List<Described> described, Connection connection) throws SQLException {
        String nulls = described.stream()
                .map(column -> "CAST(NULL AS " + column.type + ")")
                .collect(joining(", ", "SELECT ", ""));
        try (Statement statement = connection.createStatement();
                ResultSet typed = statement.executeQuery(nulls)) {
            return DbColumn.of(typed.getMetaData()).stream()
                    .map(column -> {
                        Described own = described.get(column.index() - 1);
                        return new DbColumn(
                                column.index(),
                                own.name,
                                column.jdbcType(),
                                column.typeName(),
                                column.precision(),
                                column.scale(),
                                own.nullable,
                                false);
                    })
                    .toList();
        }
    }
}
