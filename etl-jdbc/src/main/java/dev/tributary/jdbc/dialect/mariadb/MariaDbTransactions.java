package dev.tributary.jdbc.dialect.mariadb;

import dev.tributary.diagnostic.Log;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.TransactionCheck;
import dev.tributary.jdbc.dialect.Transactions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Transactions on MariaDB and MySQL. */
final class MariaDbTransactions extends Transactions {
    private static final int NO_SUCH_SAVEPOINT = 1305;
    private static final String ROLLBACKS = "^Handler_rollback$";
    private static final String COMMITS =
            "^Com_(commit|begin|truncate|lock_tables|analyze|optimize|(create|alter|drop|rename)_(table|index|view))$";

    MariaDbTransactions(Connection connection, JdbcDialect dialect) {
        super(connection, dialect);
    }

    @Override
    public Optional<Snapshot> beginSnapshot(Log log) throws SQLException {
        Sql.execute(connection, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
        Sql.execute(connection, "START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY");
        return Optional.of(new Snapshot(null, null));
    }

    /** A snapshot from the first read could not use a table that a later task has created. */
    @Override
    public boolean beginLongTransaction() throws SQLException {
        connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
        return true;
    }

    /** A savepoint lasts as long as its transaction. One that a procedure only committed has lost nothing. */
    @Override
    public TransactionCheck follow() throws SQLException {
        Sql.execute(connection, "SAVEPOINT etl_begin");
        TransactionCheck noRollback = unchanged(ROLLBACKS);
        return () -> {
            try {
                Sql.execute(connection, "RELEASE SAVEPOINT etl_begin");
                return true;
            } catch (SQLException failure) {
                if (failure.getErrorCode() != NO_SUCH_SAVEPOINT) {
                    throw failure;
                }
                return noRollback.isWhole();
            }
        };
    }

    /** The server counts a procedure's statements too. */
    @Override
    public TransactionCheck followCommits() throws SQLException {
        return unchanged(COMMITS);
    }

    @Override
    public boolean hasLocks() {
        return true;
    }

    @Override
    public boolean tryLock(String name) throws SQLException {
        return Sql.texts(connection, "SELECT GET_LOCK(?, 0)", name).contains("1");
    }

    @Override
    public void unlock(String name) throws SQLException {
        Sql.texts(connection, "SELECT RELEASE_LOCK(?)", name);
    }

    private TransactionCheck unchanged(String counters) throws SQLException {
        String sql = "SHOW SESSION STATUS WHERE Variable_name REGEXP '" + counters + "'";
        List<String> before = Sql.list(connection, sql, row -> row.getString(2));
        return () -> Sql.list(connection, sql, row -> row.getString(2)).equals(before);
    }
}
