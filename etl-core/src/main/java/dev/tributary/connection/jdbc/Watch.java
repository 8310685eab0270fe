package dev.tributary.connection.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/** Ends a call to the database when its thread is interrupted, which drivers do not notice by themselves. */
final class Watch extends TimerTask {
    private static final long PERIOD_MILLIS = 200;

    private final Thread borrower = Thread.currentThread();
    private final Connection connection;
    private volatile @Nullable Call running;
    private boolean ended;

    /** Work that the server can be asked to give up. */
    interface Call {
        void cancel() throws SQLException;
    }

    Watch(Connection connection, Timer timer) {
        this.connection = connection;
        timer.schedule(this, PERIOD_MILLIS, PERIOD_MILLIS);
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
        if (ended) {
            return;
        }
        Call call = running;
        try {
            if (borrower.isInterrupted() && call != null) {
                call.cancel();
            } else if (borrower.isInterrupted()) {
                connection.abort(Runnable::run);
            }
        } catch (SQLException | RuntimeException overAlready) {
            // The call ended by itself, or the driver cannot end it.
        }
    }
}
