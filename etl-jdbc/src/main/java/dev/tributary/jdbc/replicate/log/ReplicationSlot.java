package dev.tributary.jdbc.replicate.log;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.pool.Lease;
import dev.tributary.jdbc.transactions.Database;
import dev.tributary.runtime.TaskThread;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What has the server keep its log for one target. It may not exist. */
record ReplicationSlot(String name, Lease lease) {
    /** A server takes a moment to notice that a reader has gone. */
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private static final Duration PAUSE = Duration.ofMillis(5);
    private static final String STATUS = """
            SELECT active_pid, wal_status = 'lost' OR restart_lsn IS NULL, confirmed_flush_lsn,
            pg_size_pretty(pg_current_wal_lsn() - restart_lsn) FROM pg_replication_slots WHERE slot_name = ?""";

    /**
     * How the slot stands.
     *
     * @param reader the server's process that is using it, or 0
     * @param isLost whether the server has removed log that it needs
     * @param confirmed it gives no transaction that committed before this; null while it is being made
     */
    record Status(
            int reader,
            boolean isLost,
            @Nullable String confirmed,
            @Nullable String heldBack) {}

    /** What stands in for it during the first copy, and ends with its connection. */
    ReplicationSlot temporary() {
        return new ReplicationSlot(name + "_new", lease);
    }

    /** Whether the server could have both this one and that. */
    boolean hasRoomForTemporary() throws SQLException {
        String free = "SELECT current_setting('max_replication_slots')::int - count(*) FROM pg_replication_slots";
        return Sql.number(lease.connection(), free) >= 2;
    }

    Optional<Status> status() throws SQLException {
        return Sql.list(
                        lease.connection(),
                        STATUS,
                        row -> new Status(row.getInt(1), row.getBoolean(2), row.getString(3), row.getString(4)),
                        name)
                .stream()
                .findFirst();
    }

    String describe() throws SQLException {
        return "slot " + name
                + status().map(status -> status.isLost
                                ? " has lost its log, so the next run copies every table"
                                : " holds back " + status.heldBack + " of log")
                        .orElse(" does not exist, so the next run copies every table");
    }

    /** Its status once nobody uses it. */
    Optional<Status> awaitFree() throws SQLException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            Optional<Status> status = status();
            if (status.isEmpty() || status.get().reader == 0) {
                return status;
            }
            if (System.nanoTime() - deadline > 0) {
                int reader = status.get().reader;
                throw RunFailure.other("slot " + name + " is in use by process " + reader + " of " + lease.pool()
                        + ". Wait for the run that uses it, or if there is none: SELECT pg_terminate_backend(" + reader
                        + ")");
            }
            TaskThread.pause(PAUSE);
        }
    }

    /** Lets the server remove the log before a position. */
    void advance(String position) throws SQLException {
        awaitFree();
        String sql = "SELECT pg_replication_slot_advance(slot_name, ?::pg_lsn) FROM pg_replication_slots"
                + " WHERE slot_name = ? AND confirmed_flush_lsn <= ?::pg_lsn";
        // One call frees the log only as far as the call before had confirmed, which would hold back a whole night's.
        for (int call = 0; call < 2; call++) {
            Sql.texts(lease.connection(), sql, position, name, position);
        }
    }

    /** Drops a slot and its publication. */
    static void retire(String name, Database source) {
        try (Lease lease = source.lease()) {
            source.run("drop the slot and the publication " + name, () -> {
                ReplicationSlot slot = new ReplicationSlot(name, lease);
                slot.temporary().drop();
                slot.drop();
                new Publication(name, lease).drop();
            });
        }
    }

    /** The same, for the user to run. */
    static String sqlToRetire(String name) {
        return "SELECT pg_drop_replication_slot('" + name + "'); DROP PUBLICATION " + name + ";";
    }

    void drop() throws SQLException {
        if (awaitFree().isPresent()) {
            Sql.texts(lease.connection(), "SELECT pg_drop_replication_slot(?)", name);
        }
    }
}
