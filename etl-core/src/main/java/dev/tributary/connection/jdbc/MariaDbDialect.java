package dev.tributary.connection.jdbc;

import dev.tributary.data.Type;
import dev.tributary.diagnostic.Mistake;
import java.io.Closeable;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.time.Duration;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;

/** MariaDB and MySQL. Dates and times are sent as text, since a driver may pass an object through the JVM's zone. */
final class MariaDbDialect extends Dialect {
    private static final int LONGEST_VARCHAR = 768;
    /** A value that would be cut, a column with no default, text outside the character set, and a failed CHECK. */
    private static final Set<Integer> REFUSALS = Set.of(1265, 1364, 1366, 3819);

    private static final int LOCK_WAIT_TIMEOUT = 1205;
    private static final int CONNECTION_KILLED = 1927;

    private final boolean mySql;

    MariaDbDialect(boolean mySql) {
        this.mySql = mySql;
    }

    @Override
    DriverArtifact driver() {
        return mySql
                ? new DriverArtifact("com.mysql.cj.jdbc.Driver", "com.mysql", "mysql-connector-j", "9.1.0")
                : new DriverArtifact("org.mariadb.jdbc.Driver", "org.mariadb.jdbc", "mariadb-java-client", "4.0.0");
    }

    @Override
    Location locate(String url, Path baseDirectory) {
        if (url.matches("(?i).*[?&]useAffectedRows(?!=(false|0|no)\\b).*")) {
            throw new Mistake(
                    "its url turns on useAffectedRows, with which a row that needs no change looks missing. Remove that option.");
        }
        return super.locate(url, baseDirectory);
    }

    /** Only a statement that the server prepares gives a FLOAT with all its digits. TINYINT(1) may hold 7, and YEAR is no date. A server has no business asking for the client's files. */
    @Override
    Map<String, String> options() {
        return Map.of(
                "useServerPrepStmts",
                "true",
                "tinyInt1isBit",
                "false",
                "yearIsDateType",
                "false",
                "allowLocalInfile",
                "false");
    }

    /** A source may wait long for the other side of a join, and the server would hang up on it after a minute. */
    @Override
    void prepare(Connection connection) throws SQLException {
        Sql.execute(
                connection,
                "SET time_zone = '+00:00', net_write_timeout = 86400, sql_mode = CONCAT(@@sql_mode, ',STRICT_ALL_TABLES')");
    }

    @Override
    boolean readsPastWriters() {
        return true;
    }

    /** MariaDB's abort waits for the thread that reads, so with a silent server only closing the socket ends either. */
    @Override
    void hangUp(Connection connection) throws SQLException {
        CompletableFuture<Void> lastResort = CompletableFuture.runAsync(
                () -> closeSocket(connection), CompletableFuture.delayedExecutor(2, TimeUnit.SECONDS, Runnable::run));
        try {
            super.hangUp(connection);
        } finally {
            lastResort.cancel(false);
        }
    }

    private static void closeSocket(Connection connection) {
        try {
            IOUtils.closeQuietly((Closeable)
                    FieldUtils.readField(MethodUtils.invokeMethod(connection, "getClient"), "socket", true));
        } catch (ReflectiveOperationException | IllegalArgumentException anotherDriver) {
            // MySQL's has no such socket, and the ones for several hosts keep theirs elsewhere.
        }
    }

    @Override
    boolean noticesChanges() {
        return true;
    }

    /** Without the PROCESS privilege, and on MySQL, the wait ends at innodb_lock_wait_timeout instead. */
    @Override
    LockQueries lockQueries() {
        return new LockQueries("SELECT CONNECTION_ID(), CONCAT(@@hostname, ':', @@port)", """
SELECT holder.trx_mysql_thread_id FROM information_schema.INNODB_LOCK_WAITS
JOIN information_schema.INNODB_TRX waiter ON waiter.trx_id = requesting_trx_id
JOIN information_schema.INNODB_TRX holder ON holder.trx_id = blocking_trx_id
WHERE waiter.trx_mysql_thread_id = ?""");
    }

    @Override
    boolean isLockTimeout(SQLException failure) {
        return innermost(failure).getErrorCode() == LOCK_WAIT_TIMEOUT;
    }

    @Override
    Set<SqlSyntax> syntax() {
        return Set.of(SqlSyntax.BACKSLASH_ESCAPES, SqlSyntax.MYSQL_COMMENTS);
    }

    @Override
    public String quote(String name) {
        return '`' + name.replace("`", "``") + '`';
    }

    @Override
    List<Table.Home> searchPath(Connection connection) throws SQLException {
        String current = connection.getCatalog();
        return current == null || current.isEmpty() ? List.of() : List.of(new Table.Home(current, null));
    }

    /** Not text, of which the server compares only the first max_sort_length bytes. */
    @Override
    public Optional<String> orderBy(DbColumn column, boolean descending, Connection connection) {
        return orderByValue(column, descending);
    }

    /** This is how MySQL's driver is asked to stream. */
    @Override
    public int firstFetchSize() {
        return mySql ? Integer.MIN_VALUE : super.firstFetchSize();
    }

    @Override
    public Type typeOf(DbColumn column) {
        return switch (column.typeName()) {
            case "bigint unsigned" -> Type.decimal(20, 0);
            case "int unsigned", "integer unsigned" -> Type.INT64;
            case "bit" -> column.precision() > 1 ? Type.INT64 : Type.BOOLEAN;
            case "year" -> Type.INT32;
            case "uuid" -> Type.UUID;
            default -> super.typeOf(column);
        };
    }

    @Override
    public boolean ignoresPadding() {
        return true;
    }

    @Override
    boolean hasZonedType() {
        return false;
    }

    /** The driver would give NULL for a date of zeros, and a time of day for -30:00:00. As text they become row errors. */
    @Override
    public Getter getter(DbColumn column) {
        int index = column.index();
        Getter usual = super.getter(column);
        return switch (typeOf(column).kind()) {
            case TIME ->
                rows -> {
                    Duration span = rows.getObject(index, Duration.class);
                    return span == null
                            ? null
                            : span.isNegative() || span.toDays() > 0 ? span.toString() : LocalTime.MIDNIGHT.plus(span);
                };
            case DATE, TIMESTAMP ->
                rows -> {
                    try {
                        Object moment = usual.apply(rows);
                        return moment != null ? moment : rows.getString(index);
                    } catch (java.sql.SQLDataException partlyZero) {
                        return "a date with a month or day of 00";
                    }
                };
            default -> usual;
        };
    }

    @Override
    public Setter setter(Type type) {
        return switch (type.kind()) {
            case DATE, TIME, TIMESTAMP -> Setter.asText(type);
            case TIMESTAMPTZ -> Setter.asText(Type.TIMESTAMP);
            default -> super.setter(type);
        };
    }

    /** Text is compared exactly, as the flow compares it, or two keys that differ in an accent would be one. */
    @Override
    public Loading loading(Table table, Connection connection) {
        return new MariaDbLoading(table, connection, this);
    }

    @Override
    public String ddlOf(Type type, boolean isKey) {
        return switch (type.kind()) {
            case STRING ->
                (type.size() > 0 && type.size() <= LONGEST_VARCHAR
                                ? super.ddlOf(type, isKey)
                                : isKey ? "VARCHAR(255)" : "LONGTEXT")
                        + " CHARACTER SET utf8mb4"
                        + (!isKey ? "" : mySql ? " COLLATE utf8mb4_bin" : " COLLATE utf8mb4_nopad_bin");
            case BINARY -> isKey ? "VARBINARY(255)" : "LONGBLOB";
            case TIME -> "TIME(6)";
            case TIMESTAMP, TIMESTAMPTZ -> "DATETIME(6)";
            default -> super.ddlOf(type, isKey);
        };
    }

    @Override
    public String reason(SQLException failure) {
        return super.reason(failure).replaceFirst("^(\\(conn=\\d+\\) )+", "").replaceFirst(" at row \\d+$", "");
    }

    @Override
    public boolean isRefusal(SQLException failure) {
        return super.isRefusal(failure) || REFUSALS.contains(innermost(failure).getErrorCode());
    }

    @Override
    public boolean isLostConnection(SQLException failure) {
        return super.isLostConnection(failure) || innermost(failure).getErrorCode() == CONNECTION_KILLED;
    }

    @Override
    public void release(Savepoint mark, Connection connection) throws SQLException {
        connection.releaseSavepoint(mark);
    }

    /** A snapshot from the first read could not use a table that a later task has created. */
    @Override
    void beginLongTransaction(Lease lease) throws SQLException {
        lease.retire();
        lease.connection().setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    }

    @Override
    void forbidChanges(Connection connection) throws SQLException {
        Sql.execute(connection, "START TRANSACTION READ ONLY");
    }
}
