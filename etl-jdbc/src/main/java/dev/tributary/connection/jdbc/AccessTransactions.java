package dev.tributary.connection.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Optional;

/** Transactions on Access. */
final class AccessTransactions extends Transactions {
    /** UCanAccess returns to one in its copy, but may still write the undone rows to the file. */
    @Override
    public boolean hasSavepoints(Connection connection) {
        return false;
    }

    @Override
    public boolean outlivesRefusals() {
        return true;
    }

    /** After going back to a savepoint from before the first change, UCanAccess still writes the undone rows to the file. */
    @Override
    Optional<Savepoint> markPart(String name, Connection connection) throws SQLException {
        return Sql.texts(connection, "SELECT TRANSACTION_SIZE() FROM DUAL").contains("0")
                ? Optional.empty()
                : super.markPart(name, connection);
    }

    @Override
    boolean commitsAtomically() {
        return false;
    }
}
