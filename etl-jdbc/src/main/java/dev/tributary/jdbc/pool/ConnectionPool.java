package dev.tributary.jdbc.pool;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.runtime.TaskThread;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Timer;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The connections to one database. Each is kept for the next task once it has been given back. Safe for any thread. */
public final class ConnectionPool {
    private static final long TRUSTED_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final int PING_SECONDS = 5;

    private final Connector connector;
    private final @Nullable WorkingCopy workingCopy;
    private final List<Idle> idle = new ArrayList<>();
    private @Nullable Timer watches;
    private int lent;
    private volatile @Nullable String droppedBecause;

    private record Idle(Connection connection, long since) {
        /** A server or a firewall may have dropped a connection that was left alone. */
        boolean isAlive() throws SQLException {
            return System.nanoTime() - since < TRUSTED_NANOS || connection.isValid(PING_SECONDS);
        }
    }

    public ConnectionPool(Connector connector) {
        this.connector = connector;
        Path file = connector.address().file();
        workingCopy =
                file == null || dialect().commitsAtomically() ? null : new WorkingCopy(file, connector.environment());
    }

    public JdbcDialect dialect() {
        return connector.dialect();
    }

    boolean isEmbedded() {
        return !connector.address().isOnAServer();
    }

    /** A connection with a transaction of its own. */
    public Lease lease() {
        try {
            return new Lease(this, take(), null);
        } catch (SQLException | IllegalArgumentException failure) {
            String reason =
                    failure instanceof SQLException known ? dialect().errors().reason(known) : failure.getMessage();
            String advice = ". Check the url and the credentials, and that the database is up.";
            throw new RunFailure(
                    RunFailure.Kind.CONNECTION, null, "cannot connect to " + this + ": " + reason + advice);
        } catch (RuntimeException failure) {
            // PostgreSQL's driver has no other way to say that it stopped waiting.
            throw Thread.currentThread().isInterrupted() ? RunFailure.cancelled() : failure;
        }
    }

    private synchronized Connection take() throws SQLException {
        if (workingCopy != null && lent == 0 && workingCopy.isStale()) {
            closeIdle();
            workingCopy.refresh();
        }
        while (!idle.isEmpty() && !idle.get(0).isAlive()) {
            Sql.endQuietly(idle.remove(0).connection);
        }
        Connection connection = idle.isEmpty() ? connector.open(workingCopy) : idle.remove(0).connection;
        lent++;
        return connection;
    }

    /** What to throw for a driver's exception; {@code action} reads like "read table Orders". */
    public RunFailure failure(String action, SQLException cause) {
        String because = droppedBecause;
        return because != null && dialect().errors().isLostConnection(cause)
                ? RunFailure.other("cannot " + action + ": " + because + ".")
                : dialect().errors().failure(action, cause, toString());
    }

    /** Gives {@link #failure} the reason for a connection that we drop ourselves. */
    public void explainDrop(@Nullable String reason) {
        droppedBecause = reason;
    }

    synchronized Timer watches() {
        if (watches == null) {
            watches = new Timer("etl-cancel-sql", true);
        }
        return watches;
    }

    /** Finds out, before anything commits, whether the database's file could be replaced. */
    public void prepareToCommit() {
        if (workingCopy != null) {
            workingCopy.requireFree();
        }
    }

    void commit(Connection connection) throws SQLException {
        if (workingCopy != null) {
            workingCopy.commit(connection);
        } else if (!connection.getAutoCommit()) {
            connection.commit();
        }
    }

    /** Undoes whatever was not committed. A server that cannot be asked to does so itself, once it has been hung up on. */
    void takeBack(Connection connection, boolean retired, @Nullable Integer usualLevel) {
        boolean isSound = rollBack(connection, usualLevel);
        synchronized (this) {
            lent--;
            try {
                if (isSound) {
                    // Its successor is opened first, since a database in memory ends with its last connection.
                    idle.add(0, new Idle(retired ? connector.open(workingCopy) : connection, System.nanoTime()));
                } else {
                    // What broke this one has likely broken the others, so they are tested before they are lent.
                    idle.replaceAll(other -> new Idle(other.connection, other.since - TRUSTED_NANOS));
                    drop(connection);
                }
            } catch (SQLException | RunFailure gone) {
                // The next task that wants a connection reports that.
            }
            if (retired || !isSound) {
                Sql.endQuietly(connection);
            }
        }
    }

    /** Ends a connection from any thread, and without the commit that some drivers make on closing. */
    void drop(Connection connection) {
        Sql.endQuietly(() -> dialect().hangUp(connection));
    }

    private boolean rollBack(Connection connection, @Nullable Integer usualLevel) {
        Watch limit = Watch.limit(connection, this);
        try {
            connection.setAutoCommit(false);
            connection.rollback();
            if (usualLevel != null) {
                connection.setTransactionIsolation(usualLevel);
            }
            limit.cancel();
            return !connection.isClosed();
        } catch (SQLException | RuntimeException broken) {
            limit.cancel();
            return false;
        }
    }

    private void closeIdle() {
        TaskThread.shield(() -> idle.forEach(kept -> Sql.endQuietly(kept.connection)));
        idle.clear();
    }

    public synchronized void close() {
        closeIdle();
        if (workingCopy != null) {
            workingCopy.close();
        }
        if (watches != null) {
            watches.cancel();
        }
    }

    @Override
    public String toString() {
        return connector.address().toString();
    }
}
