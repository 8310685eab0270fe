package dev.tributary.jdbc.dialect;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table or a view that exists, under the database's own spelling.
 *
 * @param sql its name, qualified and quoted
 */
public record Table(Home home, String name, String sql, List<DbColumn> columns) {
    /** Where tables are. A part is null if it is the connection's own, or the database has no such thing. */
    public record Home(@Nullable String catalog, @Nullable String schema) {
        public String qualify(String table, JdbcDialect dialect) {
            return Stream.of(catalog, schema, table)
                    .filter(Objects::nonNull)
                    .map(dialect::quote)
                    .collect(joining("."));
        }

        /** The catalog to name in a question about the catalogue, where null would mean all of them. */
        public @Nullable String catalogOn(Connection connection) throws SQLException {
            return catalog == null ? connection.getCatalog() : catalog;
        }
    }

    public static Table read(Home home, String name, Connection connection, JdbcDialect dialect) throws SQLException {
        String sql = home.qualify(name, dialect);
        try (Statement statement = connection.createStatement();
                ResultSet none = statement.executeQuery("SELECT * FROM " + sql + " WHERE 1 = 0")) {
            Table described = new Table(home, name, sql, DbColumn.of(none.getMetaData()));
            return new Table(
                    home, name, sql, dialect.rulesOf(described, connection).refinedColumns());
        }
    }

    public DbColumn column(String columnName) {
        return DbColumn.named(columnName, columns, toString());
    }

    @Override
    public String toString() {
        return "table " + name;
    }
}
