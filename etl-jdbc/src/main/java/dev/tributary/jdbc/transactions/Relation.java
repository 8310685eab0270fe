package dev.tributary.jdbc.transactions;

import static java.util.Objects.requireNonNull;

import dev.tributary.component.source.SourceColumn;
import dev.tributary.database.TableOrQuery;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.jdbc.dialect.Arguments;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.sql.BoundSql;
import dev.tributary.jdbc.sql.SqlScript;
import dev.tributary.jdbc.sql.TableName;
import dev.tributary.plan.Binder;
import dev.tributary.spec.Expanded;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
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
        Arguments arguments,
        boolean snapshot) {
    /** Checks the query's SQL and takes its values as they are now. It does not connect. */
    public static Relation of(TableOrQuery rows, Database database, Binder binder) {
        if (rows.query() != null) {
            BoundSql sql =
                    new SqlScript(rows.query().text(binder), database.dialect(), binder.scope()::hasVariable).single();
            sql.requireOnlyReading();
            return new Relation(database, null, sql, sql.arguments(binder.scope()), rows.snapshot());
        }
        Expanded name = requireNonNull(rows.table());
        try {
            return new Relation(database, TableName.parse(name), null, Arguments.NONE, rows.snapshot());
        } catch (Mistake invalid) {
            throw new Mistake("table=\"" + name.text() + "\": " + invalid.getMessage());
        }
    }

    public JdbcDialect dialect() {
        return database.dialect();
    }

    /** Asks for the columns while an element is bound, under the rules of {@link Database#inspect}. */
    public <T> T inspect(Binder binder, Function<List<DbColumn>, T> look) {
        if (table != null) {
            table.requireKnown();
        }
        return database.inspect(binder, table == null ? "" : table.simpleName(), open -> look.apply(columns(open)));
    }

    public List<DbColumn> columns(Connection connection) throws SQLException {
        return table != null
                ? table.require(connection, dialect()).columns()
                : dialect().describe(sql(), arguments, connection);
    }

    /** The one of its columns that a source or a lookup has declared. */
    public DbColumn find(SourceColumn declared, List<DbColumn> columns) {
        return DbColumn.named(declared.nameAtSource(), columns, toString());
    }

    /** The query, with a ? for each of its arguments. */
    public String sql() {
        return requireNonNull(query).taking(arguments.types());
    }

    /** What may follow FROM: the quoted table, or the query in brackets with an alias. */
    public String from(Connection connection) throws SQLException {
        return table != null ? table.require(connection, dialect()).sql() : "(" + sql() + ") q";
    }

    /** The table's name or the query, as it was written. */
    String written() {
        return table != null ? table.toString() : sql();
    }

    boolean isQuery(Predicate<BoundSql> such) {
        return query != null && such.test(query);
    }

    /** A snapshot is only for reading. */
    boolean readsASnapshot() {
        return snapshot && !isQuery(sql -> sql.drawsNumbers() || sql.locksRows()) && !mayWriteUnseen();
    }

    boolean mayWriteUnseen() {
        return !dialect().noticesChanges() && database.keepsChanges() && isQuery(BoundSql::mayDoMoreThanRead);
    }

    /** "table Orders", or "the query". */
    @Override
    public String toString() {
        return table != null ? "table " + table : "the query";
    }
}
