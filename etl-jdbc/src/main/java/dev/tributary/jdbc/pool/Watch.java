package dev.tributary.jdbc.pool;

import dev.tributary.jdbc.dialect.Sql;
import java.sql.Connection;
import java.time.Duration;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/**
 * Ends a call to the database when its thread is interrupted, which drivers do not notice by themselves. The server is
 * asked to give up, and is hung up on if it has stopped answering.
 */
final class Watch extends TimerTask {
    private static final long PERIOD_MILLIS = 200;
    private static final Duration GRACE = Duration.ofSeconds(5);

    private final Thread borrower = Thread.currentThread();
    private final Connection connection;
    private final ConnectionPool pool;
    private volatile Sql.@Nullable Step giveUp;
    private @Nullable Long deadline;
    private boolean ended;

    Watch(Connection connection, ConnectionPool pool) {
        this.connection = connection;
        this.pool = pool;
        pool.watches().schedule(this, PERIOD_MILLIS, PERIOD_MILLIS);
    }

    /** For a call that is not worth a long wait, whether or not the thread is interrupted. */
    static Watch limit(Connection connection, ConnectionPool pool) {
        Watch watch = new Watch(connection, pool);
        watch.isOverdue();
        return watch;
    }

    void follow(Sql.Step cancel) {
        giveUp = cancel;
    }

    /** Once this has returned, the connection's next borrower is safe from it. */
    @Override
    public synchronized boolean cancel() {
        ended = true;
        return super.cancel();
    }

    @Override
    public synchronized void run() {
        boolean isCancelled = borrower.isInterrupted();
        if (ended || (!isCancelled && deadline == null)) {
            return;
        }
        Sql.Step cancel = giveUp;
        if (isOverdue() || (isCancelled && cancel == null)) {
            pool.drop(connection);
        } else if (cancel != null) {
            Sql.endQuietly(cancel::run);
        }
    }

    /** The time runs from the first call. */
    private synchronized boolean isOverdue() {
        if (deadline == null) {
            deadline = System.nanoTime() + GRACE.toNanos();
        }
        return System.nanoTime() - deadline > 0;
    }
}
