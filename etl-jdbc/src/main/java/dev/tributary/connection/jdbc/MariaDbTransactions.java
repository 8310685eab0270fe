package dev.tributary.connection.jdbc;

import dev.tributary.diagnostic.Log;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.List;
import java.util.Optional;

/** Transactions on MariaDB and MySQL. */
final class MariaDbTransactions extends Transactions {
    private static final int NO_SUCH_SAVEPOINT = 1305;
    private static final String ROLLBACKS = "^Handler_rollback$";
    private static final String COMMITS =
            "^Com_(commit|begin|truncate|lock_tables|analyze|optimize|(create|alter|drop|rename)_(table|index|view))$";

    @Override
    boolean readsPastWriters() {
        return true;
    }

    @Override
    boolean interleavesResults() {
        return false;
    }

    @Override
    Optional<Snapshot> beginSnapshot(Connection connection, Log log) throws SQLException {
        Sql.execute(connection, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
        Sql.execute(connection, "START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY");
        return Optional.of(new Snapshot() {});
    }

    /** A snapshot from the first read could not use a table that a later task has created. */
    @Override
    void beginLongTransaction(Lease lease) throws SQLException {
        lease.retire();
        lease.connection().setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    }

    /** The next of the same name replaces it. */
    @Override
    public Savepoint mark(Connection connection) throws SQLException {
        return connection.setSavepoint("etl_rows");
    }

    /** The drivers pass over a savepoint that has gone with its transaction. */
    @Override
    public void undo(Savepoint mark, Connection connection) throws SQLException {
        Sql.execute(connection, "ROLLBACK TO SAVEPOINT " + mark.getSavepointName());
    }

    /** A savepoint lasts as long as its transaction. One that a procedure only committed has lost nothing. */
    @Override
    TransactionCheck follow(Connection connection) throws SQLException {
        Sql.execute(connection, "SAVEPOINT etl_begin");
        List<String> before = counts(ROLLBACKS, connection);
        return () -> {
            try {
                Sql.execute(connection, "RELEASE SAVEPOINT etl_begin");
                return true;
            } catch (SQLException failure) {
                if (failure.getErrorCode() != NO_SUCH_SAVEPOINT) {
                    throw failure;
                }
                return counts(ROLLBACKS, connection).equals(before);
            }
        };
    }

    /** The server counts a procedure's statements too. */
    @Override
    public TransactionCheck followCommits(Connection connection) throws SQLException {
        List<String> before = counts(COMMITS, connection);
        return () -> counts(COMMITS, connection).equals(before);
    }

    @Override
    void forbidChanges(Connection connection) throws SQLException {
        Sql.execute(connection, "START TRANSACTION READ ONLY");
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

    private static List<String> counts(String names, Connection connection) throws SQLException {
        return Sql.list(
                connection, "SHOW SESSION STATUS WHERE Variable_name REGEXP '" + names + "'", row -> row.getString(2));
    }
}
