package dev.tributary.jdbc.pool;

import dev.tributary.database.DatabaseConnection;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.TransactionCheck;
import dev.tributary.jdbc.dialect.Transactions;
import dev.tributary.jdbc.sql.BoundSql;
import dev.tributary.runtime.TaskThread;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A connection on loan, in a transaction. This is the only place that commits; closing undoes anything else. */
public final class Lease implements DatabaseConnection.Loan {
    private final ConnectionPool pool;
    private final Connection connection;

    /** The lease that this one is part of, which alone commits or undoes. */
    private final @Nullable Lease whole;

    private Watch watch;
    private volatile boolean returned;
    private boolean retired;
    private Duration writeDelay = Duration.ZERO;
    private @Nullable Integer usualLevel;

    Lease(ConnectionPool pool, Connection connection, @Nullable Lease whole) {
        this.pool = pool;
        this.connection = connection;
        this.whole = whole;
        watch = new Watch(connection, pool);
    }

    /** A part of this lease, for the present thread. */
    public Lease lendOn() {
        return new Lease(pool, connection, this);
    }

    public ConnectionPool pool() {
        return pool;
    }

    public boolean isReturned() {
        return returned;
    }

    @Override
    public Connection connection() {
        return connection;
    }

    public Transactions transactions() {
        return pool.dialect().transactionsOn(connection);
    }

    /** Says how to give up the present call if the thread is interrupted. Otherwise the connection is dropped then. */
    public void cancelOnInterrupt(Sql.Step cancel) {
        watch.follow(cancel);
    }

    /** Keeps the connection from being lent again, or a later task would have its settings on some connections only. */
    public void retire() {
        retired = true;
        if (whole != null) {
            whole.retire();
        }
    }

    /** Has the commit return only once a kill could not undo it, which may mean a wait. */
    public void requireDurability() throws SQLException {
        if (whole != null) {
            whole.requireDurability();
        } else if (pool.isEmbedded()) {
            writeDelay = transactions().writeDelay();
        }
    }

    public boolean mayBeSetUp() {
        return whole == null ? retired : whole.mayBeSetUp();
    }

    /** Retires the connection if a user's statement could leave something behind on it. */
    public void expect(BoundSql statement) {
        if (statement.maySetUp()) {
            retire();
        }
    }

    /** Whether the work so far is rolled back from here on. A part leaves that to its whole. */
    public TransactionCheck follow() throws SQLException {
        return whole == null ? transactions().follow() : TransactionCheck.NONE;
    }

    /** Has the connection set back to this isolation level when it is given back. */
    public void restoreLevel(@Nullable Integer level) {
        usualLevel = level;
    }

    /** For a lease that is lent on, and is not in a call itself when a part of its work is cancelled. */
    public void leaveWatchingToBorrowers() {
        watch.cancel();
    }

    /** For when the last borrower has gone. */
    public void watchAgain() {
        watch = new Watch(connection, pool);
    }

    /** Ends the transaction from another thread. Its call fails, for that reason. */
    public synchronized void drop(String reason) {
        if (!returned) {
            pool.explainDrop(reason);
            pool.drop(connection);
        }
    }

    /** If it may have taken effect, the failure is one that cannot be tried again. */
    @Override
    public void commit() {
        if (whole == null) {
            TaskThread.stopIfCancelled();
            TaskThread.shield(this::commitNow);
        }
    }

    private void commitNow() {
        boolean isAsked = false;
        boolean isAccepted = false;
        try {
            if (!connection.getAutoCommit()) {
                transactions().wrapUp(retired);
            }
            isAsked = true;
            pool.commit(connection);
            isAccepted = true;
            transactions().afterCommit();
            if (!writeDelay.isZero()) {
                TaskThread.pause(writeDelay);
            }
        } catch (SQLException failure) {
            throw isAccepted || (isAsked && pool.dialect().errors().isLostConnection(failure))
                    ? pool.failure("tell whether the commit took effect", failure)
                            .perhapsDone(" First look whether the rows are there.")
                    : pool.failure("commit to " + pool, failure);
        }
    }

    /** Closes it after a last short call. If that fails or gets no answer, the connection is not lent again. */
    public void closeAfter(Sql.Step last) {
        if (returned) {
            return;
        }
        Watch limit = Watch.limit(connection, pool);
        TaskThread.shield(() -> {
            try {
                last.run();
            } catch (SQLException failure) {
                retire();
            }
        });
        limit.cancel();
        close();
    }

    @Override
    public synchronized void close() {
        if (!returned) {
            returned = true;
            watch.cancel();
            if (whole == null) {
                TaskThread.shield(() -> pool.takeBack(connection, retired, usualLevel));
            }
        }
    }
}
