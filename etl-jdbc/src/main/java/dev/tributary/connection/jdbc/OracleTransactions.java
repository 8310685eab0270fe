package dev.tributary.connection.jdbc;

import dev.tributary.diagnostic.Log;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Optional;

/** Transactions on Oracle. */
final class OracleTransactions extends Transactions {
    @Override
    boolean readsPastWriters() {
        return true;
    }

    /** Not READ ONLY, which for some seconds refuses a table that was just created or truncated. */
    @Override
    Optional<Snapshot> beginSnapshot(Connection connection, Log log) throws SQLException {
        return Optional.of(Snapshot.atLevel(Connection.TRANSACTION_SERIALIZABLE, connection));
    }

    /** Oracle never lets go of a savepoint, but replaces one of the same name. */
    @Override
    public Savepoint mark(Connection connection) throws SQLException {
        return connection.setSavepoint("etl_rows");
    }
}
