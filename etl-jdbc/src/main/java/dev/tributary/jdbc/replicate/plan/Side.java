package dev.tributary.jdbc.replicate.plan;

import dev.tributary.jdbc.dialect.Catalogue;
import dev.tributary.jdbc.dialect.CopyRules;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.transactions.Database;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** A connection to the source or to the target, with its dialect's ways. For one thread. */
public record Side(Database database, Connection connection, Catalogue catalogue, CopyRules rules) {
    public static Side of(Database database, Connection connection) {
        JdbcDialect dialect = database.dialect();
        return new Side(database, connection, dialect.catalogueOn(connection), dialect.copyRulesOn(connection));
    }

    public JdbcDialect dialect() {
        return database.dialect();
    }

    /** Whether the other database can have this one's very types. */
    public boolean isOfOneKindWith(Database other) {
        return dialect().getClass() == other.dialect().getClass() && catalogue.spellsTypesExactly();
    }

    public void execute(String sql) throws SQLException {
        Sql.execute(connection, sql);
    }

    /** Returns how many rows the statement changed. */
    public long change(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return statement.executeUpdate(sql);
        }
    }

    @Override
    public String toString() {
        return database.toString();
    }
}
