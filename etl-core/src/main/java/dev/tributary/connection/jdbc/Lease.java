package dev.tributary.connection.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Timer;

/** A connection on loan, in a transaction. This is the only place that commits; closing undoes anything else. */
public final class Lease implements AutoCloseable {
    private final Database database;
    private final Connection connection;
    private final Watch watch;
    private boolean returned;
    private boolean retired;

    Lease(Database database, Connection connection, Timer timer) {
        watch = new Watch(connection, timer);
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

    /** Has the statement cancelled if the thread is interrupted. Without one, the connection is dropped then. */
    public void cancelOnInterrupt(Statement statement) {
        watch.follow(statement);
    }

    /** Keeps the connection from being lent again, or a later task would have its settings on some connections only. */
    public void retire() {
        retired = true;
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
            watch.cancel();
            database.takeBack(connection, retired);
        }
    }
}
