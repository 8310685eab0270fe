package dev.tributary.jdbc.dialect;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.tributary.data.Type;
import dev.tributary.dialect.Feature;
import dev.tributary.jdbc.dialect.TypeMapping.Getter;
import dev.tributary.runtime.Limits;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A database's rules for copying whole tables: out of a snapshot, into a staging table, and from there into place. This
 * class is the standard's. In the statements, {@code t} is the table that changes and {@code s} the one that is staged.
 */
public class CopyRules {
    protected final Connection connection;
    protected final JdbcDialect dialect;

    /**
     * Rows on their way from another database of this kind.
     *
     * @param rows all that follows FROM
     * @param sharedTypes for each column, the type that it has on both sides, or "" if those differ
     */
    public record Pipe(
            Connection source,
            String rows,
            List<DbColumn> sourceColumns,
            Table table,
            List<DbColumn> columns,
            List<String> sharedTypes,
            boolean isNewTable,
            Limits limits,
            LongConsumer progress) {}

    public CopyRules(Connection connection, JdbcDialect dialect) {
        this.connection = connection;
        this.dialect = dialect;
    }

    /** Keeps others from truncating or rewriting tables under a snapshot. It must not itself fix the moment. */
    public void hold(List<String> tables, boolean mayWait) throws SQLException {}

    /** The type of {@link #byValue}. */
    public Type typeAsCursor(DbColumn column) {
        return dialect.typeOf(column);
    }

    /** An expression for a cursor column that compares with a {@link JdbcDialect#literal}, and sorts, by its value. */
    public String byValue(DbColumn column) {
        return dialect.quote(column.name());
    }

    /** What ends a query that is to give no more rows than these, where the driver's own limit would not spare a sort. */
    public String limit(int rows) {
        return "";
    }

    /** Whether {@link #pipe} can take values from a database of this kind without a type of ours between. */
    public boolean pipes() {
        return false;
    }

    public void pipe(Pipe pipe) throws SQLException {
        String selected = pipe.sourceColumns.stream().map(this::selecting).collect(joining(", "));
        List<Getter> getters =
                pipe.sourceColumns.stream().map(this::nativeGetter).toList();
        TableRules rules = dialect.rulesOf(pipe.table, connection);
        String insert = pipe.columns.stream()
                .map(column -> "?")
                .collect(joining(", ", insertInto(rules, pipe.columns) + " VALUES (", ")"));
        try (PreparedStatement query = dialect.prepareQuery("SELECT " + selected + " FROM " + pipe.rows, pipe.source);
                PreparedStatement statement = connection.prepareStatement(insert)) {
            try {
                pump(query.executeQuery(), getters, statement, pipe);
            } catch (SQLException | RuntimeException failure) {
                // Some drivers would read all the rest in order to close.
                Sql.endQuietly(query::cancel);
                throw failure;
            }
        }
    }

    private static void pump(ResultSet rows, List<Getter> getters, PreparedStatement insert, Pipe pipe)
            throws SQLException {
        for (boolean more = true; more; ) {
            int count = 0;
            long bytes = 0;
            while (count < pipe.limits.batchRows() && bytes < pipe.limits.batchBytes() && (more = rows.next())) {
                for (int at = 0; at < getters.size(); at++) {
                    Object value = getters.get(at).apply(rows);
                    bytes += value instanceof String text
                            ? text.length()
                            : value instanceof byte[] raw ? raw.length : Long.BYTES;
                    insert.setObject(at + 1, value);
                }
                insert.addBatch();
                count++;
            }
            if (count > 0) {
                insert.executeBatch();
                pipe.progress.accept(count);
            }
            if (more && rows.getFetchSize() > 0) {
                rows.setFetchSize(count);
            }
        }
    }

    protected String selecting(DbColumn column) {
        return dialect.quote(column.name());
    }

    /** Gets an object that {@code setObject} stores as the very same value. */
    protected Getter nativeGetter(DbColumn column) {
        return rows -> rows.getObject(column.index());
    }

    /** An INSERT up to its values, which may be given for an identity too. */
    public final String insertInto(TableRules rules, List<DbColumn> columns) throws SQLException {
        String overriding = overridesIdentity(rules, columns) ? requireNonNullElse(rules.overridingClause(), "") : "";
        return columns.stream()
                .map(column -> dialect.quote(column.name()))
                .collect(joining(", ", "INSERT INTO " + rules.table.sql() + " (", ")" + overriding));
    }

    public final boolean overridesIdentity(TableRules rules, List<DbColumn> columns) throws SQLException {
        for (DbColumn column : columns) {
            if (column.identity() && !rules.acceptsValues(column)) {
                return true;
            }
        }
        return false;
    }

    /** Has identities store every value that they are given. Returns whether that changed the session's settings. */
    public boolean keepIdentities() throws SQLException {
        return false;
    }

    /** Whether a table that is new is better given its key after its rows, and a staging table needs none to be joined. */
    public boolean addsKeysLast() {
        return false;
    }

    /** Whether a table can be filled on another connection, and then be given its name within this transaction. */
    public boolean renamesInTransactions() {
        return false;
    }

    /** The statement that gives a table, which is to be called {@code name}, its key. */
    public String addKey(String table, Table.Home home, String name, String columns) throws SQLException {
        return "ALTER TABLE " + table + " ADD PRIMARY KEY (" + columns + ")";
    }

    /** Whether staging tables come and go without a commit. If not, every table is replaced. */
    public boolean canStage() {
        return dialect.has(Feature.TRANSACTIONAL_DDL);
    }

    /** Creates a table that no other connection sees. Returns what to call it in SQL. */
    public String createStage(Table.Home home, String name, String parts) throws SQLException {
        return create(home.qualify(name, dialect), parts);
    }

    protected final String create(String table, String parts) throws SQLException {
        Sql.execute(connection, "CREATE TABLE " + table + " (" + parts + ")");
        return table;
    }

    /** Called before the commit. */
    public void dropStage(String table) throws SQLException {
        Sql.execute(connection, "DROP TABLE " + table);
    }

    /** A condition that two values which are not NULL are the same to the last bit; null if that cannot be asked. */
    public @Nullable String identical(DbColumn column, String one, String other) {
        return null;
    }

    /** {@code changed} spares the rows that need no change, and {@code assignments} do not qualify their columns. */
    public String update(String table, String stage, String match, @Nullable String changed, List<String> assignments) {
        return "MERGE INTO " + table + " AS t USING " + stage + " AS s ON " + match + " WHEN MATCHED"
                + (changed == null ? "" : " AND (" + changed + ")") + " THEN UPDATE SET "
                + String.join(", ", assignments);
    }

    /** The form of {@link #update} that several databases have in place of MERGE. */
    protected static String updateFrom(
            String table, String stage, String match, @Nullable String changed, List<String> assignments) {
        return "UPDATE " + table + " AS t SET " + String.join(", ", assignments) + " FROM " + stage + " AS s WHERE "
                + match + (changed == null ? "" : " AND (" + changed + ")");
    }

    public String delete(String table, String condition) {
        return "DELETE FROM " + table + " AS t WHERE " + condition;
    }

    /** Whether a table's references to itself are checked only at the end of a statement. */
    public boolean checksKeysPerStatement() {
        return false;
    }

    /** Puts off the check of whichever foreign keys allow that until the commit. */
    public void deferKeys() throws SQLException {}
}
