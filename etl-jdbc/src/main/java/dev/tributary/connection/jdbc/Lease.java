package dev.tributary.connection.jdbc;

import dev.tributary.database.DatabaseConnection;
import dev.tributary.runtime.TaskThread;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** A connection on loan, in a transaction. This is the only place that commits; closing undoes anything else. */
public final class Lease implements DatabaseConnection.Loan {
    private final Database database;
    private final ConnectionPool pool;
    private final Connection connection;
    private Watch watch;
    /** The lease that this one is part of, which alone commits or undoes. */
    private final @Nullable Lease whole;

    private volatile boolean returned;
    private boolean retired;
    private @Nullable Snapshot snapshot;

    Lease(Database database, ConnectionPool pool, Connection connection, @Nullable Lease whole) {
        this.database = database;
        this.pool = pool;
        this.connection = connection;
        this.whole = whole;
        watch = new Watch(connection, pool);
    }

    /** A part of this lease, for the present thread. */
    Lease lendOn() {
        return new Lease(database, pool, connection, this);
    }

    Database database() {
        return database;
    }

    boolean isReturned() {
        return returned;
    }

    @Override
    public Connection connection() {
        return connection;
    }

    /** Lets each statement commit by itself, for those that no transaction may hold. Nothing tidies up after those. */
    public void commitEachStatement() throws SQLException {
        retire();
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

    boolean mayBeSetUp() {
        return whole == null ? retired : whole.mayBeSetUp();
    }

    /** Retires the connection if a user's statement could leave something behind on it. */
    public void expect(BoundSql statement) {
        if (statement.maySetUp(database.dialect())) {
            retire();
        }
    }

    /** Whether the work so far is rolled back from here on. A part leaves that to its whole. */
    public TransactionCheck follow() throws SQLException {
        return whole == null ? database.dialect().transactions().follow(connection) : () -> true;
    }

    /** Has the snapshot ended when the connection is given back. */
    void restoreBy(Snapshot held) {
        snapshot = held;
    }

    /** For a lease that is lent on, and is not in a call itself when a part of its work is cancelled. */
    void leaveWatchingToBorrowers() {
        watch.cancel();
    }

    /** For when the last borrower has gone. */
    void watchAgain() {
        watch = new Watch(connection, pool);
    }

    /** Ends the transaction from another thread. Its call fails, for that reason. */
    synchronized void drop(String reason) {
        if (!returned) {
            database.explainDrop(reason);
            pool.drop(connection);
        }
    }

    void prepareToCommit() {
        pool.prepareToCommit();
    }

    /** If it may have taken effect, the failure is one that cannot be tried again. */
    @Override
    public void commit() {
        if (whole != null) {
            return;
        }
        TaskThread.stopIfCancelled();
        TaskThread.shield(this::commitNow);
    }

    private void commitNow() {
        boolean isAsked = false;
        boolean isAccepted = false;
        try {
            if (!connection.getAutoCommit()) {
                database.dialect().transactions().wrapUp(connection, retired);
            }
            isAsked = true;
            pool.commit(connection);
            isAccepted = true;
            database.dialect().transactions().afterCommit(connection);
        } catch (SQLException failure) {
            throw isAccepted || (isAsked && database.dialect().isLostConnection(failure))
                    ? database.failure("tell whether the commit took effect", failure)
                            .perhapsDone(" First look whether the rows are there.")
                    : database.failure("commit to " + database, failure);
        }
    }

    @Override
    public synchronized void close() {
        if (!returned) {
            returned = true;
            watch.cancel();
            if (whole == null) {
                TaskThread.shield(() -> pool.takeBack(connection, retired, snapshot));
            }
        }
    }
}
