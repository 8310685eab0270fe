package dev.tributary.connection.jdbc;

import static java.util.Objects.requireNonNull;

import dev.tributary.database.DatabaseConnection;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Environment;
import dev.tributary.runtime.Session;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** One database, for a whole run. Every connection to it is lent from here, as a {@link Lease}. Safe for any thread. */
public final class Database implements Session.Shared, DatabaseConnection.Handle {
    private final Address address;
    private final Dialect dialect;
    private final Environment environment;
    private final ConnectionPool pool;
    private final List<String> definitions = new ArrayList<>();
    private final @Nullable HeldConnection held;
    private volatile @Nullable String droppedBecause;
    private boolean unreachable;

    Database(Address address, Dialect dialect, Environment environment) {
        this(address, dialect, environment, new ConnectionPool(address, dialect, environment), null);
    }

    private Database(
            Address address,
            Dialect dialect,
            Environment environment,
            ConnectionPool pool,
            @Nullable HeldConnection held) {
        this.address = address;
        this.dialect = dialect;
        this.environment = environment;
        this.pool = pool;
        this.held = held;
    }

    public Dialect dialect() {
        return dialect;
    }

    /** The same database, with every lease a part of one long transaction. */
    Database through(HeldConnection connection) {
        return new Database(address, dialect, environment, pool, connection);
    }

    @Nullable
    HeldConnection held() {
        return held;
    }

    /** The same database, outside any long transaction. */
    Database apart() {
        return held == null ? this : held.apart();
    }

    /** False in a preview. */
    boolean keepsChanges() {
        return environment.harness().keepsChanges();
    }

    /** A connection with a transaction of its own, or of its sequence. Operators get theirs from {@link FlowConnection} instead. */
    public Lease lease() {
        if (held != null) {
            return held.borrow();
        }
        try {
            return new Lease(this, pool, pool.take(), null);
        } catch (SQLException | IllegalArgumentException failure) {
            String reason = failure instanceof SQLException known ? dialect.reason(known) : failure.getMessage();
            throw new RunFailure(
                    RunFailure.Kind.CONNECTION,
                    null,
                    "cannot connect to " + this + ": " + reason
                            + ". Check the url and the credentials, and that the database is up.");
        } catch (RuntimeException failure) {
            // PostgreSQL's driver has no other way to say that it stopped waiting.
            throw Thread.currentThread().isInterrupted() ? RunFailure.cancelled() : failure;
        }
    }

    @Override
    public Lease lendToScript() {
        Lease lease = lease();
        lease.retire();
        return lease;
    }

    @Override
    public boolean keepsToItsTypes() {
        return dialect.keepsToItsTypes();
    }

    @Override
    public void begin() {
        requireNonNull(held).lend().close();
    }

    /** What to throw for a driver's exception; {@code action} reads like "read table Orders". */
    public RunFailure failure(String action, SQLException cause) {
        return cause instanceof TransactionEnded ended
                ? failure(action, ended.error(), " " + ended.getMessage())
                : failure(action, cause, "");
    }

    private RunFailure failure(String action, SQLException cause, String advice) {
        OutOfMemoryError full = ExceptionUtils.throwableOfType(cause, OutOfMemoryError.class);
        if (full != null) {
            return RunFailure.outOfMemory(full, "the driver to " + action);
        }
        String because = apart().droppedBecause;
        if (because != null && dialect.isLostConnection(cause)) {
            return RunFailure.other("cannot " + action + ": " + because + ".");
        }
        if (dialect.isLostConnection(cause)) {
            return new RunFailure(
                    RunFailure.Kind.CONNECTION,
                    null,
                    "cannot " + action + ": the connection to " + this + " was lost (" + dialect.reason(cause)
                            + "). Check the server and the network, and run again.");
        }
        if (dialect.isLockTimeout(cause)) {
            return RunFailure.other(
                    "cannot " + action + ": " + dialect.reason(cause)
                            + ". Another connection holds a lock. If two jdbc-connections of this package reach the database, use one; otherwise add retries.");
        }
        if (dialect.isContention(cause)) {
            return RunFailure.other("cannot " + action + ": " + dialect.reason(cause)
                    + ". The database gave way to another transaction, so running again may succeed: add retries.");
        }
        return new RunFailure(
                dialect.isRefusal(cause) ? RunFailure.Kind.DATA : RunFailure.Kind.OTHER,
                null,
                "cannot " + action + ": " + dialect.reason(cause) + "." + advice);
    }

    /** Gives {@link #failure} the reason for a connection that we drop ourselves. */
    void explainDrop(@Nullable String reason) {
        droppedBecause = reason;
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
            try (Lease lease = held == null ? lease() : held.leaseToRead()) {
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
        dialect.driver().find(address, environment.classLoader());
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

    @Override
    public void close() {
        pool.close();
    }

    @Override
    public String toString() {
        return address.toString();
    }
}
