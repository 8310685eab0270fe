package dev.tributary.connection.jdbc;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.runtime.commit.Resource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Ends a data flow in which one writing connection waits for a lock of another, as when two URLs reach one database.
 * Neither commits before both have finished, and PostgreSQL sees no deadlock in that, so it would wait for ever.
 */
final class OwnLocks implements Resource {
    private static final long PERIOD_MILLIS = 1000;

    private final List<Backend> backends = new CopyOnWriteArrayList<>();
    private @Nullable Timer timer;

    /** The time at which a server started tells it from others. */
    private record Backend(Database database, String pid, String server) {}

    void join(Database database, Connection connection) throws SQLException {
        if (!(database.dialect() instanceof PostgresDialect)
                || backends.stream().anyMatch(known -> known.database.equals(database))) {
            return;
        }
        backends.addAll(Sql.list(
                connection,
                "SELECT pg_backend_pid(), extract(epoch FROM pg_postmaster_start_time())",
                row -> new Backend(database, row.getString(1), row.getString(2))));
        if (backends.size() == 2) {
            timer = new Timer("etl-own-locks", true);
            timer.schedule(
                    new TimerTask() {
                        @Override
                        public void run() {
                            backends.forEach(OwnLocks.this::free);
                        }
                    },
                    PERIOD_MILLIS,
                    PERIOD_MILLIS);
        }
    }

    private synchronized void free(Backend waiter) {
        List<Backend> others = backends.stream()
                .filter(other -> other.server.equals(waiter.server) && !other.equals(waiter))
                .toList();
        if (others.isEmpty()) {
            return;
        }
        HeldConnection held = waiter.database.held();
        try (Lease probe = (held == null ? waiter.database : held.apart()).lease()) {
            List<String> blockers =
                    Sql.texts(probe.connection(), "SELECT unnest(pg_blocking_pids(?::int))", waiter.pid);
            for (Backend other : others) {
                if (blockers.contains(other.pid)) {
                    waiter.database.explainCancel(
                            "it waits for a lock that another connection of this data flow holds until the flow ends ("
                                    + other.database
                                    + "). Both reach one database, so write through one jdbc-connection");
                    Sql.texts(probe.connection(), "SELECT pg_cancel_backend(?::int)", waiter.pid);
                }
            }
        } catch (SQLException | RunFailure busy) {
            // The server may have no connection to spare now. The next round asks again.
        }
    }

    @Override
    public Turn turn() {
        return Turn.CONNECTION;
    }

    @Override
    public String describe() {
        return "the watch on locks";
    }

    @Override
    public boolean isWritten() {
        return false;
    }

    @Override
    public void prepare() {}

    @Override
    public void commit() {}

    @Override
    public synchronized void close() {
        if (timer != null) {
            timer.cancel();
        }
        backends.forEach(backend -> backend.database.explainCancel(null));
        backends.clear();
    }
}
