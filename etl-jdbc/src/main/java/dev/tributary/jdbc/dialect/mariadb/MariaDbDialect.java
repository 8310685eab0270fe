package dev.tributary.jdbc.dialect.mariadb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.data.Type;
import dev.tributary.data.Type.Kind;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.dialect.Dialect.ErrorKind;
import dev.tributary.dialect.Feature;
import dev.tributary.jdbc.dialect.Catalogue;
import dev.tributary.jdbc.dialect.CopyRules;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.Hook;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.jdbc.dialect.TableRules;
import dev.tributary.jdbc.dialect.Transactions;
import dev.tributary.jdbc.dialect.TypeMapping.Getter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;

/** MariaDB and MySQL. */
public final class MariaDbDialect extends JdbcDialect {
    private static final int LONGEST_VARCHAR = 768;
    private static final int CONNECTION_KILLED = 1927;

    /** Whether the driver is MySQL's. Either driver may reach either server. */
    private final boolean mySql;

    /** The server's collation that tells all texts apart, even by the spaces at their end if it can. */
    private volatile String exactCollation = "";

    public MariaDbDialect(boolean mySql) {
        this.mySql = mySql;
        if (mySql) {
            driver("com.mysql.cj.jdbc.Driver", "com.mysql", "mysql-connector-j", "26.10.0");
        } else {
            driver("org.mariadb.jdbc.Driver", "org.mariadb.jdbc", "mariadb-java-client", "4.0.0");
        }
        // Only a statement that the server prepares gives a FLOAT with all its digits.
        option("useServerPrepStmts", "true");
        // TINYINT(1) may hold 7, and YEAR is no date.
        option("tinyInt1isBit", "false");
        option("yearIsDateType", "false");
        // In a batch that went on, a later error would hide the first.
        option("continueBatchOnError", "false");
        // A server has no business asking for the client's files.
        option("allowLocalInfile", "false");
        // A source may wait long for the other side of a join, and the server would hang up on it after a minute.
        onConnect(
                "SET time_zone = '+00:00', net_write_timeout = 86400, sql_mode = CONCAT(@@sql_mode, ',STRICT_ALL_TABLES')");
        quoteWith('`', '`');
        features(Feature.BACKSLASH_ESCAPES, Feature.MYSQL_COMMENTS, Feature.IGNORES_PADDING, Feature.NO_ZONED_TYPE);
        features(Feature.READS_PAST_WRITERS, Feature.ONE_OPEN_RESULT, Feature.REPLACES_SAVEPOINTS);
        // Text is not left to the server to sort, since it compares only the first max_sort_length bytes.
        features(Feature.NULLS_SORT_LOW);
        readAs(Type.decimal(20, 0), "bigint unsigned");
        readAs(Type.INT64, "int unsigned", "integer unsigned");
        // MySQL's driver gives the length that is left if every character takes four bytes.
        readAs(Type.string(255), "tinytext");
        readAs(Type.INT32, "year");
        readAs(Type.UUID, "uuid");
        // A driver may pass an object through the JVM's zone.
        sendAsText(Kind.DATE, Kind.TIME, Kind.TIMESTAMP, Kind.TIMESTAMPTZ);
        createAs(Kind.TIME, "TIME(6)");
        createAs(Kind.TIMESTAMP, "DATETIME(6)");
        createAs(Kind.TIMESTAMPTZ, "DATETIME(6)");
        hook(Hook.FORBID_CHANGES, "START TRANSACTION READ ONLY");
        hook(Hook.ROLL_BACK_TO, "ROLLBACK TO SAVEPOINT %s");
        hook(Hook.OWN_SESSION, "SELECT CONNECTION_ID(), CONCAT(@@hostname, ':', @@port)");
        // Without the PROCESS privilege, and on MySQL, the wait ends at innodb_lock_wait_timeout instead.
        hook(Hook.BLOCKERS, """
                SELECT holder.trx_mysql_thread_id FROM information_schema.INNODB_LOCK_WAITS
                JOIN information_schema.INNODB_TRX waiter ON waiter.trx_id = requesting_trx_id
                JOIN information_schema.INNODB_TRX holder ON holder.trx_id = blocking_trx_id
                WHERE waiter.trx_mysql_thread_id = ?""");
        hook(
                Hook.CONSTRAINTS,
                "SELECT CONSTRAINT_NAME, COLUMN_NAME FROM information_schema.KEY_COLUMN_USAGE WHERE TABLE_SCHEMA = :catalog AND TABLE_NAME = :table ORDER BY ORDINAL_POSITION");
        // A row too large, a value that would be cut, a column with no default, text outside the character set,
        // a view's CHECK OPTION, a value with no partition, and a failed CHECK.
        errorCodes(ErrorKind.REFUSAL, 1118, 1265, 1364, 1366, 1369, 1526, 3819);
        // An AUTO_INCREMENT that has run out, and an ambiguous name.
        errorCodes(ErrorKind.OTHER, 167, 1052);
        errorCodes(ErrorKind.LOCK_TIMEOUT, 1205);
        errorCodes(ErrorKind.LOST_CONNECTION, CONNECTION_KILLED);
        errors().reword((failure, reason) -> reason.replaceAll("^(\\(conn=\\d+\\) )+| at row \\d+$", ""));
    }

    @Override
    public String normalize(String url, String name) {
        if (url.matches("(?i).*[?&]useAffectedRows(?!=(false|0|no)\\b).*")) {
            throw new Mistake(
                    "its url turns on useAffectedRows, with which a row that needs no change looks missing. Remove that option.");
        }
        return url;
    }

    @Override
    public void prepare(Connection connection) throws SQLException {
        super.prepare(connection);
        if (exactCollation.isEmpty()) {
            String sql =
                    "SELECT COLLATION_NAME FROM information_schema.COLLATIONS WHERE COLLATION_NAME IN ('utf8mb4_nopad_bin', 'utf8mb4_0900_bin')";
            exactCollation = Sql.texts(connection, sql).stream().findFirst().orElse("utf8mb4_bin");
        }
    }

    /** MariaDB's abort waits for the thread that reads, so with a silent server only closing the socket ends either. */
    @Override
    public void hangUp(Connection connection) throws SQLException {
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
            Object client = MethodUtils.invokeMethod(connection, "getClient");
            Sql.endQuietly((AutoCloseable) FieldUtils.readField(client, "socket", true));
        } catch (ReflectiveOperationException | IllegalArgumentException anotherDriver) {
            // MySQL's has no such socket, and the ones for several hosts keep theirs elsewhere.
        }
    }

    @Override
    public List<Table.Home> searchPath(Connection connection) throws SQLException {
        String current = connection.getCatalog();
        return current == null || current.isEmpty() ? List.of() : List.of(new Table.Home(current, null));
    }

    /** This is how MySQL's driver is asked to stream. */
    @Override
    public int firstFetchSize() {
        return mySql ? Integer.MIN_VALUE : super.firstFetchSize();
    }

    @Override
    protected Type describedType(DbColumn column) {
        if (!column.isOfType("bit")) {
            return super.describedType(column);
        }
        return column.precision() > 1 ? Type.decimal(20, 0) : Type.BOOLEAN;
    }

    @Override
    public Getter getter(DbColumn column, Type wanted) {
        Getter usual = super.getter(column, wanted);
        return switch (column.jdbcType()) {
            case Types.TIME -> MariaDbGetters.time(column.index(), mySql);
            case Types.DATE, Types.TIMESTAMP ->
                column.isOfType("year") ? usual : MariaDbGetters.date(column.index(), usual);
            default -> column.isOfType("bit") ? MariaDbGetters.bits(column) : usual;
        };
    }

    /** A key is compared exactly, as the flow compares it, or two that differ in an accent would be one. */
    @Override
    protected String chosenDdl(Type type, boolean isKey) {
        String usual = super.chosenDdl(type, isKey);
        if (type.isText()) {
            String text =
                    type.size() > 0 && type.size() <= LONGEST_VARCHAR ? usual : isKey ? "VARCHAR(255)" : "LONGTEXT";
            return text + " CHARACTER SET utf8mb4" + (isKey ? " COLLATE " + exactCollation : "");
        }
        return type.kind() != Kind.BINARY ? usual : isKey ? "VARBINARY(255)" : "LONGBLOB";
    }

    @Override
    public Transactions transactionsOn(Connection connection) {
        return new MariaDbTransactions(connection, this);
    }

    /** In hexadecimal, text means the same whether or not a backslash escapes. */
    @Override
    public String literal(Type type, String text) {
        return switch (type.kind()) {
            case STRING -> "_utf8mb4 X'" + HexFormat.of().formatHex(text.getBytes(UTF_8)) + "'";
            case TIMESTAMPTZ -> super.literal(Type.TIMESTAMP, text.replaceFirst("(Z|\\+00:00)$", ""));
            default -> super.literal(type, text);
        };
    }

    @Override
    public Catalogue catalogueOn(Connection connection) {
        return new MariaDbCatalogue(connection, this);
    }

    @Override
    public CopyRules copyRulesOn(Connection connection) {
        return new MariaDbCopyRules(connection, this);
    }

    @Override
    public TableRules rulesOf(Table table, Connection connection) {
        return new MariaDbTable(table, connection, this);
    }
}
