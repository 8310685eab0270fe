package dev.tributary.connection.jdbc;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.Environment;
import dev.tributary.runtime.TaskThread;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Timer;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The connections to one database. Each is kept for the next task once it has been given back. Safe for any thread. */
final class ConnectionPool {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final Duration PAUSE = Duration.ofMillis(200);

    private final Address address;
    private final Dialect dialect;
    private final ClassLoader classLoader;
    private final Log log;
    private final @Nullable WorkingCopy workingCopy;
    private final Deque<Idle> idle = new ArrayDeque<>();
    private @Nullable Timer watches;
    private int lent;

    private record Idle(Connection connection, long since) {
        private static final int PATIENCE_SECONDS = 5;

        /** A server or a firewall may have dropped a connection that was left alone. */
        boolean isAlive() throws SQLException {
            return System.nanoTime() - since < TimeUnit.SECONDS.toNanos(1) || connection.isValid(PATIENCE_SECONDS);
        }
    }

    ConnectionPool(Address address, Dialect dialect, Environment environment) {
        this.address = address;
        this.dialect = dialect;
        classLoader = environment.classLoader();
        log = environment.session().log();
        Path file = address.location().file();
        workingCopy = file == null || dialect.transactions().commitsAtomically()
                ? null
                : new WorkingCopy(file, environment.session());
    }

    synchronized Connection take() throws SQLException {
        if (workingCopy != null && lent == 0 && workingCopy.isStale()) {
            discardIdle();
            workingCopy.refresh();
        }
        while (!idle.isEmpty() && !idle.getFirst().isAlive()) {
            discard(idle.pop().connection);
        }
        Connection connection = idle.isEmpty() ? open() : idle.pop().connection;
        lent++;
        return connection;
    }

    synchronized Timer watches() {
        if (watches == null) {
            watches = new Timer("etl-cancel-sql", true);
        }
        return watches;
    }

    void prepareToCommit() {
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
    void takeBack(Connection connection, boolean retired, @Nullable Snapshot snapshot) {
        boolean isSound = rollBack(connection, snapshot);
        synchronized (this) {
            lent--;
            if (!isSound) {
                // What broke this one has likely broken the others, so they are tested before they are lent.
                List<Idle> others = List.copyOf(idle);
                idle.clear();
                others.forEach(
                        other -> idle.add(new Idle(other.connection, other.since - TimeUnit.SECONDS.toNanos(1))));
                drop(connection);
            }
            try {
                // Its successor is opened first, since a database in memory ends with its last connection.
                if (isSound) {
                    idle.push(new Idle(retired ? open() : connection, System.nanoTime()));
                }
            } catch (SQLException | RunFailure gone) {
                // The next task that wants a connection reports that.
            }
            if (retired || !isSound) {
                discard(connection);
            }
        }
    }

    /** Ends a connection from any thread, and without the commit that some drivers make on closing. */
    void drop(Connection connection) {
        try {
            dialect.hangUp(connection);
        } catch (SQLException | RuntimeException unable) {
            // It has ended already, or the driver cannot end it.
        }
    }

    private boolean rollBack(Connection connection, @Nullable Snapshot snapshot) {
        Watch limit = Watch.limit(connection, this);
        try {
            connection.setAutoCommit(false);
            connection.rollback();
            if (snapshot != null) {
                snapshot.end();
            }
            limit.cancel();
            return !connection.isClosed();
        } catch (SQLException | RuntimeException broken) {
            limit.cancel();
            return false;
        }
    }

    private Connection open() throws SQLException {
        Path file = address.location().file();
        String url = address.location().url();
        try {
            if (file != null && workingCopy != null) {
                url = url.replace(file.toString(), workingCopy.path().toString());
            } else if (file != null && !Files.exists(file)) {
                Files.createDirectories(file.getParent());
            }
        } catch (IOException failure) {
            throw RunFailure.cannot("create the folder of " + file, failure);
        }
        Driver driver = dialect.driver().find(address, classLoader).get();
        Connection connection = connectOnceFree(driver, url);
        try {
            dialect.prepare(connection);
            connection.setAutoCommit(false);
            return connection;
        } catch (SQLException failure) {
            discard(connection);
            throw failure;
        }
    }

    /** An embedded database may be one process's at a time, so runs take turns. */
    private Connection connectOnceFree(Driver driver, String url) throws SQLException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        for (boolean isFirst = true; ; isFirst = false) {
            try {
                Properties properties = properties();
                Connection connection = dialect.connect(driver, dialect.handOver(url, properties), properties);
                if (connection == null) {
                    throw new SQLException("the driver does not understand the url");
                }
                return connection;
            } catch (SQLException failure) {
                if (!dialect.isHeldElsewhere(failure)) {
                    throw failure;
                }
            }
            if (System.nanoTime() - deadline > 0) {
                throw new RunFailure(
                        RunFailure.Kind.CONNECTION,
                        null,
                        "cannot open " + address
                                + ": another run or program has held its file for over a minute. Close that, or add retries.");
            }
            if (isFirst) {
                log.info("  waiting for " + address + ", whose file another run or program holds");
            }
            LockSupport.parkNanos(PAUSE.toNanos());
            TaskThread.stopIfCancelled();
        }
    }

    private Properties properties() {
        Properties properties = new Properties();
        String url = address.location().url().toLowerCase(Locale.ROOT);
        dialect.options().forEach((name, value) -> {
            if (!url.contains(name.toLowerCase(Locale.ROOT) + "=")) {
                properties.setProperty(name, value);
            }
        });
        if (address.credentials().user() != null) {
            properties.setProperty("user", address.credentials().user());
        }
        if (address.credentials().password() != null) {
            properties.setProperty("password", address.credentials().password());
        }
        return properties;
    }

    private static void discard(Connection connection) {
        try {
            connection.close();
        } catch (SQLException | RuntimeException broken) {
            // The server rolls back a connection that it has lost.
        }
    }

    private void discardIdle() {
        TaskThread.shield(() -> idle.forEach(kept -> discard(kept.connection)));
        idle.clear();
    }

    synchronized void close() {
        discardIdle();
        if (workingCopy != null) {
            workingCopy.close();
        }
        if (watches != null) {
            watches.cancel();
        }
    }
}
