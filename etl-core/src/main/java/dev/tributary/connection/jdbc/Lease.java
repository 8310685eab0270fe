package dev.tributary.connection.jdbc;

import java.sql.Connection;
import java.sql.SQLException;

/** A connection on loan, in a transaction. This is the only place that commits; closing undoes anything else. */
public final class Lease implements AutoCloseable {
    private final Database database;
    private final Connection connection;
    private boolean returned;

    Lease(Database database, Connection connection) {
        this.database = database;
        this.connection = connection;
    }

    /** The borrower closes its statements, and neither commits nor closes the connection. */
    public Connection connection() {
        return connection;
    }

    /** Lets each statement commit by itself, for those that no transaction may hold. */
    public void commitEachStatement() throws SQLException {
        connection.setAutoCommit(true);
    }

    public void commit() throws SQLException {
        if (!connection.getAutoCommit()) {
            connection.commit();
        }
        database.dialect().afterCommit(connection);
    }

    @Override
    public void close() {
        if (!returned) {
            returned = true;
            database.takeBack(connection);
        }
    }
}
