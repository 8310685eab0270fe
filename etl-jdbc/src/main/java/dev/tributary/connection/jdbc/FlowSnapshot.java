package dev.tributary.connection.jdbc;

import dev.tributary.diagnostic.Log;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives the readers of one data flow and one database the same moment: that at which the first of them begins. */
final class FlowSnapshot {
    private final Database database;
    private final @Nullable HeldConnection held;
    private boolean followsWork;
    private final OwnLocks locks;
    private final Log log;
    /** Those that have not finished. */
    private final Set<FlowReader> readers = new HashSet<>();

    private boolean begun;
    private @Nullable Lease holder;
    private @Nullable Snapshot snapshot;
    private @Nullable Lease lastLent;

    /** {@code held} is the long transaction, if one has begun, whose work the readers must see. */
    FlowSnapshot(Database database, @Nullable HeldConnection held, OwnLocks locks, Log log) {
        this.held = held;
        followsWork = held != null && held.isUsed();
        this.database = database;
        this.locks = locks;
        this.log = log;
    }

    /** Tells of a table that the flow has created within the long transaction, where no other connection sees it. */
    void followDefinition() {
        followsWork = true;
    }

    void expect(FlowReader reader) {
        readers.add(reader);
    }

    /** Empty if the reader takes no part, is the only one, or the database has no snapshots. */
    Optional<Lease> leaseFor(FlowReader reader) {
        if (!readers.contains(reader) || (!begun && readers.size() == 1)) {
            return Optional.empty();
        }
        try {
            if (!begun) {
                begin();
            }
            return holder == null || snapshot == null ? Optional.empty() : Optional.of(lend(holder, snapshot));
        } catch (SQLException failure) {
            throw database.failure("share a snapshot of " + database, failure);
        }
    }

    private void begin() throws SQLException {
        begun = true;
        if (held != null && !canReadApartFrom(held)) {
            return;
        }
        holder = locks.lease(database);
        // Whatever has been asked on it may have begun a transaction.
        holder.connection().rollback();
        snapshot = database.dialect()
                .transactions()
                .beginSnapshot(holder.connection(), log)
                .orElse(null);
        if (snapshot == null) {
            end();
        } else {
            holder.leaveWatchingToBorrowers();
        }
    }

    /** A transaction cannot take a snapshot half way, so one is taken beside it if that misses none of its work. */
    private boolean canReadApartFrom(HeldConnection transaction) throws SQLException {
        if (!database.dialect().transactions().seesLaterCommits()) {
            return false;
        }
        if (transaction.isNothingTo(readers.stream().map(FlowReader::relation).toList(), followsWork)) {
            return true;
        }
        log.info(
                "  the sources and lookups on " + database
                        + " may need what their transaction has done, so they read through it, each its own moment. Before the sequence they would share one.");
        return false;
    }

    private Lease lend(Lease holding, Snapshot moment) throws SQLException {
        if (!moment.canBeJoined() || lastLent == null || lastLent.isReturned()) {
            lastLent = holding.lendOn();
            return lastLent;
        }
        Lease own = locks.lease(database);
        try {
            own.connection().rollback();
            moment.join(own.connection());
            return own;
        } catch (SQLException failure) {
            own.close();
            throw failure;
        }
    }

    /** Whether a reader has its connection to itself. */
    boolean keepsReadersApart() {
        return snapshot == null || snapshot.canBeJoined();
    }

    /** The last to leave ends the snapshot, which writers may be waiting for. */
    void leave(FlowReader reader) {
        if (readers.remove(reader) && readers.isEmpty()) {
            end();
        }
    }

    private void end() {
        if (holder == null) {
            return;
        }
        if (snapshot != null) {
            holder.restoreBy(snapshot);
        }
        holder.close();
        holder = null;
    }
}
