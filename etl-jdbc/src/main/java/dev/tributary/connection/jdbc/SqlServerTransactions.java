package dev.tributary.connection.jdbc;

import dev.tributary.diagnostic.Log;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.List;
import java.util.Optional;

/** Transactions on SQL Server, or on a warehouse of Synapse or Fabric. */
final class SqlServerTransactions extends Transactions {
    private static final int SNAPSHOT_ISOLATION = 0x1000;

    private final boolean isWarehouse;

    SqlServerTransactions(boolean isWarehouse) {
        this.isWarehouse = isWarehouse;
    }

    @Override
    boolean interleavesResults() {
        return false;
    }

    @Override
    Optional<Snapshot> beginSnapshot(Connection connection, Log log) throws SQLException {
        boolean isAllowed = Sql.hasRows(
                connection, "SELECT 1 FROM sys.databases WHERE name = DB_NAME() AND snapshot_isolation_state = 1");
        connection.rollback();
        if (isAllowed) {
            return Optional.of(Snapshot.atLevel(SNAPSHOT_ISOLATION, connection));
        }
        log.info(
                "  database " + connection.getCatalog()
                        + " allows no snapshots, so each source and lookup reads its own moment. ALTER DATABASE CURRENT SET ALLOW_SNAPSHOT_ISOLATION ON gives them one.");
        return Optional.empty();
    }

    @Override
    boolean undoesDefinitions() {
        return true;
    }

    /** The driver claims them for every edition. */
    @Override
    public boolean hasSavepoints(Connection connection) {
        return !isWarehouse;
    }

    @Override
    public Savepoint mark(Connection connection) throws SQLException {
        return connection.setSavepoint("etl_rows");
    }

    /** The driver's own rollback does nothing once the transaction has ended. */
    @Override
    public void undo(Savepoint mark, Connection connection) throws SQLException {
        Sql.execute(connection, "ROLLBACK TRANSACTION [" + mark.getSavepointName() + "]");
    }

    /** A ROLLBACK in a procedure's CATCH block undoes all, and with implicit transactions the server does not object. */
    @Override
    TransactionCheck follow(Connection connection) throws SQLException {
        if (isWarehouse || connection.getMetaData().getDatabaseMajorVersion() < 13) {
            return super.follow(connection);
        }
        // That begins the transaction.
        mark(connection);
        List<String> id = Sql.texts(connection, "SELECT CURRENT_TRANSACTION_ID()");
        return () -> id.equals(Sql.texts(connection, "SELECT CURRENT_TRANSACTION_ID()"));
    }

    /** A commit would end only the innermost transaction, and all would be undone afterwards. */
    @Override
    void wrapUp(Connection connection, boolean wasSetUp) throws SQLException {
        if (Sql.list(connection, "SELECT @@TRANCOUNT", row -> row.getInt(1)).get(0) > 1) {
            throw new SQLException(
                    "a BEGIN TRANSACTION in the SQL or in a procedure has no COMMIT. Add one, or hold several tasks in a <sequence transaction>");
        }
    }

    @Override
    boolean tidiesAfterProcedures() {
        return true;
    }

    /** It takes the VIEW SERVER STATE permission to see another session. */
    @Override
    LockQueries lockQueries() {
        return new LockQueries(
                "SELECT @@SPID, CAST(SERVERPROPERTY('ServerName') AS nvarchar(128))",
                "SELECT blocking_session_id FROM sys.dm_exec_requests WHERE session_id = ? AND blocking_session_id > 0");
    }
}
