package dev.tributary.jdbc.dialect;

import static java.util.stream.Collectors.joining;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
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
        return read(home, name, "*", connection, dialect);
    }

    public static Table read(Home home, String name, String columns, Connection connection, JdbcDialect dialect)
            throws SQLException {
        String sql = home.qualify(name, dialect);
        try (Statement statement = connection.createStatement();
                ResultSet none = statement.executeQuery("SELECT " + columns + " FROM " + sql + " WHERE 1 = 0")) {
            Table described = new Table(home, name, sql, DbColumn.of(none.getMetaData()));
            return new Table(
                    home, name, sql, dialect.rulesOf(described, connection).refinedColumns());
        }
    }

    /** Finds a name that was typed among those that a database has. Letter case decides only if nothing else does. */
    public static Optional<String> match(String name, List<String> all, String plural) {
        List<String> alike = all.stream().filter(name::equalsIgnoreCase).toList();
        if (alike.size() > 1 && Collections.frequency(alike, name) != 1) {
            throw new Mistake("\"" + name + "\" could mean several " + plural + ": " + Wording.list(alike)
                    + ". Spell it exactly, or rename one.");
        }
        return alike.contains(name) ? Optional.of(name) : alike.stream().findFirst();
    }

    public DbColumn column(String columnName) {
        return DbColumn.named(columnName, columns, toString());
    }

    @Override
    public String toString() {
        return "table " + name;
    }
}
