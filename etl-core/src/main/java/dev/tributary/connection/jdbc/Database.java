package dev.tributary.connection.jdbc;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.Binder;
import dev.tributary.runtime.Session;
import dev.tributary.runtime.commit.Cleanup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Timer;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One database, for a whole run. Every connection to it is opened here and lent as a {@link Lease}, and is kept for the
 * next task afterwards. Safe for any thread.
 */
public final class Database implements Session.Shared {
    private static final String QUERY_CANCELLED = "57014";

    private final Address address;
    private final Dialect dialect;
    private final ClassLoader classLoader;
    private final Deque<Idle> idle = new ArrayDeque<>();
    private final List<String> definitions = new ArrayList<>();
    private final @Nullable HeldConnection held;
    private @Nullable Timer watches;
    private volatile @Nullable String cancelledBecause;
    private boolean unreachable;

    private record Idle(Connection connection, long since) {
        private static final int PATIENCE_SECONDS = 5;

        /** A server or a firewall may have dropped a connection that was left alone. */
        boolean isAlive() throws SQLException {
            return System.nanoTime() - since < TimeUnit.SECONDS.toNanos(1) || connection.isValid(PATIENCE_SECONDS);
        }
    }

    Database(Address address, Dialect dialect, ClassLoader classLoader) {
        this(address, dialect, classLoader, null);
    }

    private Database(Address address, Dialect dialect, ClassLoader classLoader, @Nullable HeldConnection held) {
        this.held = held;
        this.address = address;
        this.dialect = dialect;
        this.classLoader = classLoader;
    }

    public Dialect dialect() {
        return dialect;
    }

    /** The same database, with every lease a part of one long transaction. */
    Database through(HeldConnection connection) {
        return new Database(address, dialect, classLoader, connection);
    }

    @Nullable
    HeldConnection held() {
        return held;
    }

    /** A long transaction has nothing of its own to show until it has begun here. */
    Database forReading() {
        return held == null || held.hasBegun() ? this : held.apart();
    }

    /** A connection with a transaction of its own, or of its sequence. Operators get theirs from {@link FlowConnection} instead. */
    public synchronized Lease lease() {
        if (held != null) {
            return held.borrow();
        }
        try {
            for (Idle next = idle.poll(); next != null; next = idle.poll()) {
                if (next.isAlive()) {
                    return lend(next.connection);
                }
                discard(next.connection);
            }
            return lend(open());
        } catch (SQLException | IllegalArgumentException failure) {
            String reason = failure instanceof SQLException known ? dialect.reason(known) : failure.getMessage();
            throw new RunFailure(
                    RunFailure.Kind.CONNECTION,
                    null,
                    "cannot connect to " + this + ": " + reason
                            + ". Check the url and the credentials, and that the database is up.");
        }
    }

    private Lease lend(Connection connection) {
        return new Lease(this, connection, watches(), null);
    }

    synchronized Lease lendOn(Lease whole) {
        return new Lease(this, whole.connection(), watches(), whole);
    }

    private Timer watches() {
        if (watches == null) {
            watches = new Timer("etl-cancel-sql", true);
        }
        return watches;
    }

    /** What to throw for a driver's exception; {@code action} reads like "read table Orders". */
    public RunFailure failure(String action, SQLException cause) {
        String because = cancelledBecause;
        if (because != null && Dialect.hasState(cause, QUERY_CANCELLED)) {
            return RunFailure.other("cannot " + action + ": " + because + ".");
        }
        if (dialect.isLostConnection(cause)) {
            return new RunFailure(
                    RunFailure.Kind.CONNECTION,
                    null,
                    "cannot " + action + ": the connection to " + this + " was lost (" + dialect.reason(cause)
                            + "). Check the server and the network, and run again.");
        }
        return new RunFailure(
                dialect.isRefusal(cause) ? RunFailure.Kind.DATA : RunFailure.Kind.OTHER,
                null,
                "cannot " + action + ": " + dialect.reason(cause) + ".");
    }

    /** Gives {@link #failure} the reason for a statement that we cancel ourselves. */
    void explainCancel(@Nullable String reason) {
        cancelledBecause = reason;
    }

    /** Tells {@link #inspect} of SQL, or a table's name, with which an earlier task may create or alter tables. */
    public synchronized void expectDefinition(String text) {
        definitions.add(text.toLowerCase(Locale.ROOT));
    }

    /**
     * Looks at the database while an element is bound. What is wrong is a {@link Mistake}, unless validation cannot tell
     * yet: that is a {@link RunFailure}, which leaves the element unchecked.
     *
     * @param subject the table that is looked at, or "" for any
     */
    public <T> T inspect(Binder binder, String subject, SqlFunction<Connection, T> look) {
        if (!binder.isRunning() && (!binder.mayConnect() || !address.known() || unreachable)) {
            throw RunFailure.other("only the database knows its columns. Declare them, or validate with --connect.");
        }
        try {
            if (!binder.isRunning() && isYetToBeCreated()) {
                throw new Mistake("there is no database " + address.location().file() + ". Check the url.");
            }
            try (Lease lease = forReading().lease()) {
                return look.apply(lease.connection());
            } catch (SQLException failure) {
                if (binder.isRunning() || dialect.isLostConnection(failure)) {
                    throw failure("read its columns", failure);
                }
                throw new Mistake("the database refuses it: " + dialect.reason(failure) + ".");
            }
        } catch (Mistake mistake) {
            String name = subject.toLowerCase(Locale.ROOT);
            if (!binder.isRunning() && definitions.stream().anyMatch(text -> text.contains(name))) {
                throw RunFailure.other(
                        "an earlier task may create or alter what it uses. As things are, " + mistake.getMessage());
            }
            throw mistake;
        }
    }

    /** Checks that the driver is there and, with {@code --connect}, that the database answers. */
    void check(Binder binder) {
        unreachable = true;
        dialect.driver().find(address, classLoader);
        if (binder.mayConnect() && isYetToBeCreated()) {
            binder.unchecked("there is no " + address.location().file() + " yet. A run would create it.");
        } else if (binder.mayConnect()) {
            try {
                lease().close();
                binder.environment().session().log().info(binder.label() + ": connected to " + this);
            } catch (RunFailure failure) {
                throw new Mistake(failure.reason());
            }
        }
        unreachable = false;
    }

    /** Whether it is a file that connecting would create. */
    public boolean isYetToBeCreated() {
        Path file = address.location().file();
        return file != null && !Files.exists(file);
    }

    private Connection open() throws SQLException {
        Path file = address.location().file();
        try {
            if (file != null && !Files.exists(file)) {
                Files.createDirectories(file.getParent());
            }
        } catch (IOException failure) {
            throw RunFailure.cannot("create the folder of " + file, failure);
        }
        Driver driver = dialect.driver().find(address, classLoader).get();
        Properties properties = properties();
        Connection connection =
                driver.connect(dialect.handOver(address.location().url(), properties), properties);
        if (connection == null) {
            throw new SQLException("the driver does not understand the url");
        }
        try {
            dialect.prepare(connection);
            connection.setAutoCommit(false);
            return connection;
        } catch (SQLException failure) {
            discard(connection);
            throw failure;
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

    /** Undoes whatever was not committed. */
    synchronized void takeBack(Connection connection, boolean retired) {
        try {
            connection.setAutoCommit(false);
            connection.rollback();
            // Its successor is opened first, since a database in memory ends with its last connection.
            idle.push(new Idle(retired ? open() : connection, System.nanoTime()));
            if (retired) {
                discard(connection);
            }
        } catch (SQLException broken) {
            discard(connection);
        }
    }

    private static void discard(Connection connection) {
        try {
            connection.close();
        } catch (SQLException broken) {
            // The server rolls back a connection that it has lost.
        }
    }

    @Override
    public synchronized void close() {
        Cleanup.run(() -> idle.forEach(kept -> discard(kept.connection)));
        idle.clear();
        if (watches != null) {
            watches.cancel();
        }
    }

    @Override
    public String toString() {
        return address.toString();
    }
}
