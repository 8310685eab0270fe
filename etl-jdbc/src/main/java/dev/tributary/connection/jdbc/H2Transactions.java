package dev.tributary.connection.jdbc;

import dev.tributary.diagnostic.Log;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Optional;

/** Transactions on H2. */
final class H2Transactions extends Transactions {
    private static final int SNAPSHOT_ISOLATION = 6;

    @Override
    boolean readsPastWriters() {
        return true;
    }

    @Override
    Optional<Snapshot> beginSnapshot(Connection connection, Log log) throws SQLException {
        return Optional.of(Snapshot.atLevel(SNAPSHOT_ISOLATION, connection));
    }

    /** H2 never lets go of a savepoint, but replaces one of the same name. */
    @Override
    public Savepoint mark(Connection connection) throws SQLException {
        return connection.setSavepoint("rows");
    }

    @Override
    boolean hasChanges(Connection connection) throws SQLException {
        return Sql.hasRows(
                connection,
                "SELECT 1 FROM INFORMATION_SCHEMA.SESSIONS WHERE SESSION_ID = SESSION_ID() AND CONTAINS_UNCOMMITTED");
    }

    @Override
    boolean noticesChanges() {
        return true;
    }

    /** H2 would otherwise write the commit to its file a moment later, and lose it to a kill. */
    @Override
    void afterCommit(Connection connection) throws SQLException {
        try {
            Sql.execute(connection, "CHECKPOINT SYNC");
        } catch (SQLException failure) {
            if (failure.getErrorCode() != H2Dialect.ADMIN_RIGHTS_REQUIRED) {
                throw failure;
            }
        }
    }
}
