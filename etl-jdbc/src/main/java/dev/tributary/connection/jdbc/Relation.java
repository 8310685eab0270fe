package dev.tributary.connection.jdbc;

import static java.util.Objects.requireNonNull;

import dev.tributary.plan.Binder;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A table, or else a query with the values for its parameters.
 *
 * @param snapshot false if it is to be read apart from the flow's other readers
 */
public record Relation(
        Database database,
        @Nullable TableName table,
        @Nullable BoundSql query,
        List<Argument> arguments,
        boolean snapshot) {
    /** Asks for the columns while an element is bound, under the rules of {@link Database#inspect}. */
    public <T> T inspect(Binder binder, Function<List<DbColumn>, T> look) {
        if (table != null) {
            table.requireKnown();
        }
        return database.inspect(
                binder, table == null ? "" : table.simpleName(), connection -> look.apply(columns(connection)));
    }

    /** A query is not run for this, unless its driver cannot describe it otherwise. */
    public List<DbColumn> columns(Connection connection) throws SQLException {
        if (table != null) {
            return table.require(connection, database.dialect()).columns();
        }
        return database.dialect().describe(this, sql(), connection);
    }

    /** The query, with a ? for each of its arguments. */
    public String sql() {
        return requireNonNull(query).prepared();
    }

    /** The table's name or the query, as it was written. */
    String written() {
        return table != null ? table.toString() : sql();
    }

    /** A snapshot is only for reading. */
    boolean readsASnapshot() {
        return snapshot && (query == null || !(query.drawsNumbers() || query.locksRows() || mayWriteUnseen()));
    }

    boolean mayWriteUnseen() {
        Dialect dialect = database.dialect();
        return query != null
                && !dialect.transactions().noticesChanges()
                && database.keepsChanges()
                && query.mayDoMoreThanRead(dialect);
    }

    /** What may follow FROM: the quoted table, or the query in brackets with an alias. */
    public String from(Connection connection) throws SQLException {
        return table != null ? table.require(connection, database.dialect()).sql() : "(" + sql() + ") q";
    }

    /** Prepares SQL that holds the query, to be streamed. Its first {@link #arguments} are bound; more may follow. */
    public PreparedStatement prepare(Connection connection, String sql) throws SQLException {
        PreparedStatement statement =
                connection.prepareStatement(sql, ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY);
        try {
            statement.setFetchSize(database.dialect().firstFetchSize());
            Argument.bindAll(arguments, statement, database.dialect());
            return statement;
        } catch (SQLException failure) {
            statement.close();
            throw failure;
        }
    }

    /** Whether another process can reach the same database. */
    public boolean isOnAServer() {
        Dialect dialect = database.dialect();
        return !(dialect instanceof AccessDialect || dialect instanceof SqliteDialect)
                && database.toString().contains("//");
    }

    /** "table Orders", or "the query". */
    @Override
    public String toString() {
        return table != null ? "table " + table : "the query";
    }
}
