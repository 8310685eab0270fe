package dev.tributary.connection.jdbc;

import dev.tributary.diagnostic.Log;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;

/** Transactions on DuckDB. */
final class DuckDbTransactions extends Transactions {
    @Override
    boolean seesLaterCommits() {
        return false;
    }

    @Override
    boolean readsPastWriters() {
        return true;
    }

    /** Every transaction has one, from its first read. */
    @Override
    Optional<Snapshot> beginSnapshot(Connection connection, Log log) {
        return Optional.of(new Snapshot() {});
    }

    @Override
    boolean undoesDefinitions() {
        return true;
    }

    /** Committing an aborted transaction rolls it back without a word, but a query fails. */
    @Override
    void wrapUp(Connection connection, boolean wasSetUp) throws SQLException {
        Sql.execute(connection, "SELECT 1");
    }
}
