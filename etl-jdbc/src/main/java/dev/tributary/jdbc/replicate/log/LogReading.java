package dev.tributary.jdbc.replicate.log;

import static java.util.Objects.requireNonNull;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.pool.Lease;
import dev.tributary.jdbc.replicate.log.TableFamily.Part;
import dev.tributary.jdbc.transactions.Database;
import dev.tributary.runtime.Limits;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.Session;
import dev.tributary.runtime.TaskThread;
import dev.tributary.state.State;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.postgresql.replication.LogSequenceNumber;
import org.postgresql.replication.PGReplicationStream;
import org.postgresql.replication.ReplicationSlotInfo;

/**
 * One run's snapshot of the source, and the keys in which that may differ from the target.
 *
 * <p>Only keys are taken from the log. Rows are read by key in the snapshot, so they have the values that a copy gives,
 * and all tables end at one moment between transactions, however each is copied. Reading a key twice does no harm, so the
 * stored position may be early. It is never past a commit that the snapshot does not see.
 */
public final class LogReading implements AutoCloseable {
    private static final String BEGIN = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY";

    /** Finds a locked table that has been truncated or rewritten since the snapshot, to which it would look empty. */
    private static final String REWRITTEN = """
            SELECT FROM pg_locks JOIN pg_class c ON c.oid = relation
            WHERE pid = pg_backend_pid() AND relfilenode NOT IN (0, pg_relation_filenode(c.oid))""";

    private static final int MEMORY_SHARE = 8;

    /** Small, since each changed table has about that much outside the budget. */
    private static final int CHUNK_BYTES = 32 << 10;

    private final Database source;
    private final Log log;
    private final Resources resources;
    private final Lease lease;
    private final Sql.Step hold;
    private final ReplicationSlot slot;
    private final Publication publication;
    private final Map<LogTable, ChangedKeys> changes = new HashMap<>();
    private final Map<Long, List<ChangedKeys>> followers = new HashMap<>();
    private String snapshot = "";
    private String position = "";

    /** Whether no committed state needs the slot and the publication. */
    private boolean isProvisional;

    /** The connection, for as long as it holds a temporary slot. */
    private @Nullable ReplicationLink holder;

    LogReading(Database source, String slotName, Lease lease, Sql.Step hold, Session session) {
        this.lease = lease;
        this.hold = hold;
        this.source = source;
        log = session.log();
        Limits all = session.limits();
        resources = new Resources(new Limits(
                all.memory() / MEMORY_SHARE,
                1,
                all.tempDirectory(),
                all.batchRows(),
                Math.min(all.batchBytes(), CHUNK_BYTES)));
        slot = new ReplicationSlot(slotName, lease);
        publication = new Publication(slotName, lease);
    }

    /** The first statement of any other transaction that reads the source in this run. */
    public String joinSql() {
        return joining(snapshot);
    }

    private static String joining(String snapshot) {
        return BEGIN + "; SET TRANSACTION SNAPSHOT '" + snapshot + "'";
    }

    /** Empty if all the table's rows have to be copied. */
    public Optional<ChangedKeys> changes(LogTable table) {
        return Optional.ofNullable(changes.get(table)).filter(ChangedKeys::isComplete);
    }

    void read(State state, String target, List<LogTable> tables) throws SQLException {
        Checkpoint stored = Checkpoint.of(state).orElse(null);
        Map<String, Set<String>> known = Checkpoint.tablesOf(state);
        ReplicationLink link = ReplicationLink.open(source);
        try {
            slot.awaitFree();
            publish(tables);
            String origin = link.history() + " " + publication.id().orElse("");
            String formerSlot = stored == null ? "" : formerSlot(stored);
            Map<String, Set<String>> followed;
            if (stored != null && canGoOn(stored, origin)) {
                followed = goOn(stored.position(), known, tables, link);
            } else {
                beginAnew(link);
                followed = follow(tables, Map.of());
            }
            new Checkpoint(slot.name(), target, origin, position, formerSlot).store(state);
            if (!followed.equals(known)) {
                Checkpoint.storeTables(followed, state);
            }
        } finally {
            if (holder == null) {
                link.close();
            }
        }
        changes.values().forEach(ChangedKeys::finish);
    }

    private void publish(List<LogTable> tables) throws SQLException {
        Map<Long, String> parts = new HashMap<>();
        for (LogTable table : tables) {
            TableFamily family = TableFamily.read(table, lease.connection());
            Optional<String> obstacle = family.obstacle();
            if (obstacle.isPresent()) {
                log.info("  " + table.table() + " is copied whole by every run, since " + obstacle.get());
            } else {
                family.parts().forEach(part -> parts.put(part.oid(), part.sql()));
            }
        }
        publication.publish(parts);
    }

    /** A slot that nobody reads fills the source's disk, so each run tells of it until it is dropped or catches up. */
    private String formerSlot(Checkpoint stored) throws SQLException {
        boolean isCopy = !stored.slot().equals(slot.name());
        String name = isCopy ? stored.slot() : stored.formerSlot();
        Optional<ReplicationSlot.Status> former = name.isEmpty() || name.equals(slot.name())
                ? Optional.empty()
                : new ReplicationSlot(name, lease).status();
        if (former.isEmpty() || (!isCopy && isAhead(former.get(), stored.position()))) {
            return "";
        }
        log.warning("The target was moved or copied, and slot " + name + " of " + source
                + " still keeps log for its old address. If no target is there: " + ReplicationSlot.sqlToRetire(name));
        return name;
    }

    /** Whether the slot has every transaction that the target lacks. */
    private boolean canGoOn(Checkpoint stored, String origin) throws SQLException {
        ReplicationSlot.Status status = slot.status().orElse(null);
        String gap = gapAfter(stored, origin, status);
        if (gap != null) {
            log.warning("Every table of " + source + " is copied again, since " + gap + ".");
        }
        return gap == null;
    }

    private @Nullable String gapAfter(Checkpoint stored, String origin, ReplicationSlot.@Nullable Status status)
            throws SQLException {
        if (!stored.slot().equals(slot.name())) {
            return "the target is not where it was";
        }
        if (status == null) {
            return "slot " + slot.name() + " is missing";
        }
        if (!stored.origin().equals(origin) || number(stored.position()) > number(endOfLog())) {
            return "the server has failed over or been restored, or its publication was dropped";
        }
        if (status.isLost()) {
            return "the server has removed log that slot " + slot.name()
                    + " held back (run more often, or raise max_slot_wal_keep_size)";
        }
        return isAhead(status, stored.position())
                ? "slot " + slot.name() + " is ahead of the target, as after restoring that from a backup"
                : null;
    }

    private static boolean isAhead(ReplicationSlot.Status status, String position) {
        return status.confirmed() == null || number(status.confirmed()) > number(position);
    }

    /**
     * The slot's own snapshot sees exactly the transactions that the slot will not give. Where there is room the slot is
     * temporary at first, so that a kill during the copy leaves none.
     */
    private void beginAnew(ReplicationLink link) throws SQLException {
        isProvisional = true;
        slot.temporary().drop();
        slot.drop();
        holder = slot.hasRoomForTemporary() ? link : null;
        ReplicationSlot first = holder == null ? slot : slot.temporary();
        // No table can be locked while the slot is made, which waits even for a transaction that waits for that lock.
        while (true) {
            lease.connection().rollback();
            ReplicationSlotInfo made = link.createSlot(first.name(), holder != null, log);
            position = made.getConsistentPoint().asString();
            holdSnapshot(joining(requireNonNull(made.getSnapshotName())));
            link.rest();
            if (!Sql.hasRows(lease.connection(), REWRITTEN)) {
                return;
            }
            link.dropSlot(first.name());
        }
    }

    private Map<String, Set<String>> goOn(
            String start, Map<String, Set<String>> known, List<LogTable> tables, ReplicationLink link)
            throws SQLException {
        Map<Long, String> unknown = publication.memberships();
        known.values().forEach(unknown.values()::removeAll);
        publication.awaitWriters(unknown.keySet(), log);
        long before = number(endOfLog());
        lease.connection().rollback();
        holdSnapshot(BEGIN);
        String end = endOfLog();
        link.flushUpTo(end);
        Map<String, Set<String>> followed = follow(tables, known);

        PgOutput decoder = new PgOutput(followers, SnapshotXids.parse(ask("txid_current_snapshot()")));
        PGReplicationStream stream = link.start(slot.name(), start);
        // The server would start from the slot's position without a word.
        if (slot.status().filter(status -> !isAhead(status, start)).isEmpty()) {
            throw RunFailure.other("another program has just moved slot " + slot.name() + ". Run again.");
        }
        ReplicationLink.read(stream, number(end), decoder);
        position = LogSequenceNumber.valueOf(Math.min(before, decoder.firstUnseenCommit()))
                .asString();
        return followed;
    }

    private void holdSnapshot(String begin) throws SQLException {
        Sql.execute(lease.connection(), begin + "; SET LOCAL idle_in_transaction_session_timeout = 0");
        hold.run();
        snapshot = ask("pg_export_snapshot()");
    }

    /**
     * Picks the tables whose changed keys are enough, as the snapshot has them. Returns what {@link Checkpoint#tablesOf}
     * is to give the next run.
     */
    private Map<String, Set<String>> follow(List<LogTable> tables, Map<String, Set<String>> known) throws SQLException {
        Map<Long, String> memberships = publication.memberships();
        Map<String, Set<String>> followed = new HashMap<>();
        for (LogTable table : tables) {
            TableFamily family = TableFamily.read(table, lease.connection());
            Set<String> parts = new HashSet<>();
            family.parts().forEach(part -> parts.add(memberships.get(part.oid())));
            if (family.obstacle().isPresent() || parts.contains(null)) {
                continue;
            }
            followed.put(family.shape(), parts);
            Set<String> oldParts = known.get(family.shape());
            if (oldParts != null && parts.containsAll(oldParts)) {
                List<Part> newParts = family.parts().stream()
                        .filter(part -> !oldParts.contains(memberships.get(part.oid())))
                        .toList();
                ChangedKeys keys = new ChangedKeys(family, newParts, source.dialect(), resources);
                changes.put(table, keys);
                family.parts()
                        .forEach(part -> followers
                                .computeIfAbsent(part.oid(), oid -> new ArrayList<>())
                                .add(keys));
            }
        }
        return followed;
    }

    /** Past every commit that can be seen, even one that has not waited for the disk. */
    private String endOfLog() throws SQLException {
        return ask("pg_current_wal_insert_lsn()");
    }

    private String ask(String expression) throws SQLException {
        return Sql.texts(lease.connection(), "SELECT " + expression).get(0);
    }

    private static long number(String position) {
        return LogSequenceNumber.valueOf(position).asLong();
    }

    /** Makes a new slot last. Call it just before the target commits. */
    public void prepare() {
        ReplicationLink link = holder;
        if (link != null) {
            source.run("keep slot " + slot.name(), () -> {
                link.copySlot(slot.temporary().name(), slot.name());
                link.dropSlot(slot.temporary().name());
            });
            link.close();
            holder = null;
        }
    }

    /** Moves the slot. Call it once the target has committed. A failure can only be a warning by then. */
    public void confirm() {
        if (isProvisional) {
            isProvisional = false;
            return;
        }
        try (Lease other = source.lease()) {
            source.run("move slot " + slot.name(), () -> new ReplicationSlot(slot.name(), other).advance(position));
        } catch (RunFailure failure) {
            log.warning("Slot " + slot.name() + " holds back its log until the next run: " + failure.reason());
        }
    }

    /** A slot whose first copy failed would only hold back log. */
    @Override
    public void close() {
        changes.values().forEach(ChangedKeys::close);
        Sql.endQuietly(holder);
        if (isProvisional) {
            isProvisional = false;
            try {
                TaskThread.shield(() -> ReplicationSlot.retire(slot.name(), source));
            } catch (RunFailure failure) {
                log.warning("Slot " + slot.name() + " may be left, until the next run or a reset: " + failure.reason());
            }
        }
    }
}
