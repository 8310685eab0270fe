package dev.tributary.jdbc.transactions;

import dev.tributary.dialect.Feature;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.Transactions.Snapshot;
import dev.tributary.jdbc.pool.Lease;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives the readers of one data flow and one database the same moment: that at which the first of them begins. */
final class FlowSnapshot {
    private final Database database;
    private final @Nullable SequenceTransaction sequence;
    private final OwnLocks locks;
    private final Set<FlowReader> unfinished = new HashSet<>();
    private boolean followsWork;
    private boolean begun;
    private @Nullable Lease holder;
    private @Nullable Snapshot snapshot;
    private @Nullable Lease lastLent;

    /** {@code sequence} is the long transaction, if one has begun, whose work the readers must see. */
    FlowSnapshot(Database database, @Nullable SequenceTransaction sequence, OwnLocks locks) {
        this.database = database;
        this.sequence = sequence;
        this.locks = locks;
        followsWork = sequence != null && sequence.isUsed();
    }

    /** Tells of a table that the flow has created within the long transaction, where no other connection sees it. */
    void followDefinition() {
        followsWork = true;
    }

    void expect(FlowReader reader) {
        unfinished.add(reader);
    }

    /** Null if the reader takes no part, is the only one, or the database has no snapshots. */
    @Nullable
    Lease leaseFor(FlowReader reader) {
        if (!unfinished.contains(reader) || (!begun && unfinished.size() == 1)) {
            return null;
        }
        try {
            if (!begun) {
                begin();
            }
            return holder == null || snapshot == null ? null : lend(holder, snapshot.joinSql());
        } catch (SQLException failure) {
            throw database.failure("share a snapshot of " + database, failure);
        }
    }

    private void begin() throws SQLException {
        begun = true;
        if (sequence != null && !canReadApartFrom(sequence)) {
            return;
        }
        holder = locks.lease(database.pool());
        // Whatever has been asked on it may have begun a transaction.
        holder.connection().rollback();
        snapshot = holder.transactions().beginSnapshot(database.log()).orElse(null);
        if (snapshot == null) {
            holder.close();
        } else {
            holder.restoreLevel(snapshot.usualLevel());
            holder.leaveWatchingToBorrowers();
        }
    }

    /** A transaction cannot take a snapshot half way, so one is taken beside it if that misses none of its work. */
    private boolean canReadApartFrom(SequenceTransaction transaction) throws SQLException {
        if (database.dialect().has(Feature.ALWAYS_SNAPSHOT)) {
            return false;
        }
        if (transaction.isNothingTo(
                unfinished.stream().map(reader -> reader.relation).toList(), followsWork)) {
            return true;
        }
        database.log()
                .info(
                        "  the sources and lookups on " + database
                                + " may need what their transaction has done, so they read through it, each its own moment. Before the sequence they would share one.");
        return false;
    }

    private Lease lend(Lease holding, @Nullable String joinSql) throws SQLException {
        if (joinSql == null || lastLent == null || lastLent.isReturned()) {
            lastLent = holding.lendOn();
            return lastLent;
        }
        Lease own = locks.lease(database.pool());
        try {
            own.connection().rollback();
            Sql.execute(own.connection(), joinSql);
            return own;
        } catch (SQLException failure) {
            own.close();
            throw failure;
        }
    }

    /** Whether a reader has its connection to itself. */
    boolean keepsReadersApart() {
        return snapshot == null || snapshot.joinSql() != null;
    }

    /** The last to leave ends the snapshot, which writers may be waiting for. */
    void leave(FlowReader reader) {
        if (unfinished.remove(reader) && unfinished.isEmpty() && holder != null) {
            holder.close();
            holder = null;
        }
    }
}
