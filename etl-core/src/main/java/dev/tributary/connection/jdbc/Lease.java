package dev.tributary.connection.jdbc;

import dev.tributary.runtime.commit.Cleanup;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Timer;
import org.jspecify.annotations.Nullable;

/** A connection on loan, in a transaction. This is the only place that commits; closing undoes anything else. */
public final class Lease implements AutoCloseable {
    private final Database database;
    private final Connection connection;
    private final Watch watch;
    /** The lease of the long transaction that this one is part of, which alone commits or undoes. */
    private final @Nullable Lease whole;

    private boolean returned;
    private boolean retired;

    Lease(Database database, Connection connection, Timer timer, @Nullable Lease whole) {
        this.whole = whole;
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
        watch.follow(statement::cancel);
    }

    void cancelOnInterrupt(Export export) {
        watch.follow(export::cancel);
    }

    /** Keeps the connection from being lent again, or a later task would have its settings on some connections only. */
    public void retire() {
        retired = true;
        if (whole != null) {
            whole.retire();
        }
    }

    /** For a lease that is lent on, and is not in a call itself when a part of its work is cancelled. */
    void leaveWatchingToBorrowers() {
        watch.cancel();
    }

    public void commit() throws SQLException {
        if (whole != null) {
            return;
        }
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
            if (whole == null) {
                Cleanup.run(() -> database.takeBack(connection, retired));
            }
        }
    }
}
