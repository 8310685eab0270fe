package dev.tributary.connection.jdbc;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.Type;
import dev.tributary.diagnostic.Mistake;
import java.io.Closeable;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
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
    /**
     * Those that have no SQLSTATE of their own: a row too large, a value that would be cut, a column with no default, text
     * outside the character set, a view's CHECK OPTION, a value with no partition, and a failed CHECK.
     */
    private static final Set<Integer> REFUSALS = Set.of(1118, 1265, 1364, 1366, 1369, 1526, 3819);
    /** Those that have a refusal's SQLSTATE: an AUTO_INCREMENT that has run out, and an ambiguous name. */
    private static final Set<Integer> NOT_REFUSALS = Set.of(167, 1052);

    private static final int LOCK_WAIT_TIMEOUT = 1205;
    private static final int CONNECTION_KILLED = 1927;

    /** Whether the driver is MySQL's. Either driver may reach either server. */
    private final boolean mySql;
    /** The server's collation that tells all texts apart, even by the spaces at their end if it can. */
    private volatile String exactCollation = "";

    MariaDbDialect(boolean mySql) {
        this.mySql = mySql;
    }

    @Override
    DriverArtifact driver() {
        return mySql
                ? new DriverArtifact("com.mysql.cj.jdbc.Driver", "com.mysql", "mysql-connector-j", "26.10.0")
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

    /** Only a statement that the server prepares gives a FLOAT with all its digits. TINYINT(1) may hold 7, and YEAR is no date. A server has no business asking for the client's files. In a batch that went on, a later error would hide the first. */
    @Override
    Map<String, String> options() {
        return Map.of(
                "useServerPrepStmts",
                "true",
                "tinyInt1isBit",
                "false",
                "yearIsDateType",
                "false",
                "continueBatchOnError",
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
        if (exactCollation.isEmpty()) {
            exactCollation = Sql.texts(
                            connection,
                            "SELECT COLLATION_NAME FROM information_schema.COLLATIONS"
                                    + " WHERE COLLATION_NAME IN ('utf8mb4_nopad_bin', 'utf8mb4_0900_bin')")
                    .stream()
                    .findFirst()
                    .orElse("utf8mb4_bin");
        }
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
            case "bit" -> column.precision() > 1 ? Type.decimal(20, 0) : Type.BOOLEAN;
            // MySQL's driver gives the length that is left if every character takes four bytes.
            case "tinytext" -> Type.string(255);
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

    @Override
    public Getter getter(DbColumn column) {
        return switch (column.jdbcType()) {
            case Types.TIME -> MariaDbGetters.time(column.index(), mySql);
            case Types.DATE, Types.TIMESTAMP ->
                column.isOfType("year")
                        ? super.getter(column)
                        : MariaDbGetters.date(column.index(), super.getter(column));
            default -> column.isOfType("bit") ? MariaDbGetters.bits(column) : super.getter(column);
        };
    }

    /** MySQL's driver gives a time, or a float that does not round, a scale of 0, and a UUID as a CHAR. */
    @Override
    List<DbColumn> refine(Table.Home home, String table, List<DbColumn> columns, Connection connection)
            throws SQLException {
        String sql = "SELECT DATA_TYPE, COALESCE(DATETIME_PRECISION, NUMERIC_SCALE, " + MariaDbLoading.FLOATING_SCALE
                + "), COLUMN_NAME FROM information_schema.COLUMNS WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?"
                + " AND DATA_TYPE IN ('time', 'datetime', 'timestamp', 'float', 'double', 'uuid')";
        List<DbColumn> refined = new ArrayList<>(columns);
        for (Catalogued known : Sql.list(
                connection,
                sql,
                row -> new Catalogued(row.getString(3), row.getString(1), row.getInt(2)),
                requireNonNull(home.catalog()),
                table)) {
            refined.replaceAll(column -> column.name().equals(known.name)
                    ? column.as(column.jdbcType(), known.type, column.precision(), known.scale)
                    : column);
        }
        return refined;
    }

    private record Catalogued(String name, String type, int scale) {}

    @Override
    public Setter setter(Type type) {
        return switch (type.kind()) {
            case DATE, TIME, TIMESTAMP -> Setter.asText(type);
            case TIMESTAMPTZ -> Setter.asText(Type.TIMESTAMP);
            default -> super.setter(type);
        };
    }

    @Override
    public Transactions transactions() {
        return new MariaDbTransactions();
    }

    @Override
    public Loading loading(Table table, Connection connection) {
        return new MariaDbLoading(table, connection, this);
    }

    /** A key is compared exactly, as the flow compares it, or two that differ in an accent would be one. */
    @Override
    public String ddlOf(Type type, boolean isKey) {
        return switch (type.kind()) {
            case STRING ->
                (type.size() > 0 && type.size() <= LONGEST_VARCHAR
                                ? super.ddlOf(type, isKey)
                                : isKey ? "VARCHAR(255)" : "LONGTEXT")
                        + " CHARACTER SET utf8mb4"
                        + (!isKey ? "" : " COLLATE " + exactCollation);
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
        int code = innermost(failure).getErrorCode();
        return REFUSALS.contains(code) || (super.isRefusal(failure) && !NOT_REFUSALS.contains(code));
    }

    @Override
    public boolean isLostConnection(SQLException failure) {
        return super.isLostConnection(failure) || innermost(failure).getErrorCode() == CONNECTION_KILLED;
    }
}
