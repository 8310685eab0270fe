package dev.tributary.connection.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;

/** Transactions on Derby. */
final class DerbyTransactions extends Transactions {
    @Override
    boolean undoesDefinitions() {
        return true;
    }

    @Override
    public void release(Savepoint mark, Connection connection) throws SQLException {
        connection.releaseSavepoint(mark);
    }
}
