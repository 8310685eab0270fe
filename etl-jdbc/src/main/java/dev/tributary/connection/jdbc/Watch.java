package dev.tributary.connection.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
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
    private volatile @Nullable Call running;
    private @Nullable Long deadline;
    private boolean ended;

    /** Work that the server can be asked to give up. */
    interface Call {
        void cancel() throws SQLException;
    }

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

    void follow(Call call) {
        running = call;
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
        Call call = running;
        if (isOverdue() || (isCancelled && call == null)) {
            pool.drop(connection);
        } else if (call != null) {
            try {
                call.cancel();
            } catch (SQLException | RuntimeException overAlready) {
                // The call ended by itself, or the driver cannot end it.
            }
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
