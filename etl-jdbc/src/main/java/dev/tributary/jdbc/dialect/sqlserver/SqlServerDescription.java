package dev.tributary.jdbc.dialect.sqlserver;

import static java.util.stream.Collectors.joining;

import dev.tributary.data.Type;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.sql.SqlLexer;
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

    static List<DbColumn> of(String sql, List<Type> parameters, JdbcDialect dialect, Connection connection)
            throws SQLException {
        String declarations = IntStream.range(0, parameters.size())
                .mapToObj(at -> "@etl" + at + " " + dialect.ddlOf(parameters.get(at), false))
                .collect(joining(", "));
        String named = SqlLexer.withMarks(sql, dialect, parameters.size(), at -> "@etl" + at);
        List<Described> described = Sql.list(
                connection,
                "EXEC sys.sp_describe_first_result_set ?, ?",
                SqlServerDescription::read,
                named,
                declarations);
        if (described.isEmpty()) {
            throw new SQLException("it gives no result. Run it with a <sql> task");
        }
        // A result of those types has the driver describe them just as it will the query's own.
        String nulls = described.stream()
                .map(column -> "CAST(NULL AS " + column.type + ")")
                .collect(joining(", ", "SELECT ", ""));
        try (Statement statement = connection.createStatement()) {
            return DbColumn.of(statement.executeQuery(nulls).getMetaData()).stream()
                    .map(typed -> merge(typed, described.get(typed.index() - 1)))
                    .toList();
        }
    }

    private static Described read(ResultSet row) throws SQLException {
        return new Described(
                Objects.requireNonNullElse(row.getString("name"), ""),
                // A CLR type, such as geography, may have none, and is sent as bytes.
                Objects.requireNonNullElse(row.getString("system_type_name"), "varbinary(max)"),
                row.getBoolean("is_nullable"));
    }

    private static DbColumn merge(DbColumn typed, Described own) {
        return new DbColumn(typed.index(), own.name, 0, "", 0, 0, own.nullable, false)
                .as(typed.jdbcType(), typed.typeName(), typed.precision(), typed.scale());
    }
}
