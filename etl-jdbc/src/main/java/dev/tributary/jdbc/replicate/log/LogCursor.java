package dev.tributary.jdbc.replicate.log;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.postgresql.PostgresDialect;
import dev.tributary.jdbc.pool.Lease;
import dev.tributary.jdbc.transactions.Database;
import dev.tributary.plan.Binder;
import dev.tributary.runtime.Session;
import dev.tributary.state.State;
import dev.tributary.state.StateKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** A position in the log as a target's state, with the slot and the publication that belong to it at the source. */
public final class LogCursor implements StateKind {
    private final Supplier<Database> source;
    private final Supplier<Database> target;

    public LogCursor(Supplier<Database> source, Supplier<Database> target) {
        this.source = source;
        this.target = target;
    }

    /** Whether a stored state is a position in the log. */
    public static boolean owns(State state) {
        return state.values().containsKey("slot");
    }

    /** Throws a {@link Mistake} if the log cannot be followed. With {@code --connect} it asks the server too. */
    public static void check(Database source, Binder binder) {
        if (source.address().known() && !(source.dialect() instanceof PostgresDialect)) {
            throw new Mistake("cursor=\"log\" follows the log of PostgreSQL only, and " + source
                    + " is another database. Name a column that grows, or remove cursor.");
        }
        if (binder.transaction() != null) {
            throw new Mistake(
                    "cursor=\"log\" cannot be in a <sequence transaction>, since the log shows only what has committed. Move it out of the sequence.");
        }
        if (binder.mayConnect() && source.address().known()) {
            try {
                ReplicationLink.open(source).close();
            } catch (RunFailure failure) {
                throw new Mistake(failure.reason());
            }
        }
    }

    /**
     * Takes a snapshot, reads the log up to it, and puts the new position in the state. Call it before the target's
     * transaction writes: making a slot waits for every transaction of its cluster that has written.
     *
     * @param lease a connection to the source, which is left in the snapshot
     * @param hold locks, on that connection, all the tables that will be read
     */
    public LogReading read(State state, List<LogTable> tables, Lease lease, Sql.Step hold, Session session) {
        LogReading reading = new LogReading(source.get(), slotOf(state), lease, hold, session);
        try {
            source.get().run("follow the log of " + source.get(), () -> reading.read(state, targetDigest(), tables));
            return reading;
        } catch (RuntimeException | Error failure) {
            reading.close();
            throw failure;
        }
    }

    /** A renamed package keeps its slot. A copy of the target must not take the slot of the original. */
    private String slotOf(State state) {
        return Checkpoint.of(state)
                .filter(stored -> stored.target().equals(targetDigest()))
                .map(Checkpoint::slot)
                .orElseGet(() -> "tributary_" + Checkpoint.digest(state.id(), targetDigest()));
    }

    private String targetDigest() {
        return Checkpoint.digest(target.get().identity());
    }

    @Override
    public String name() {
        return "log";
    }

    @Override
    public List<String> describe(State state) {
        List<String> lines = new ArrayList<>();
        Checkpoint.of(state).ifPresent(stored -> lines.add("the log has been followed to " + stored.position()));
        String slot = slotOf(state);
        try (Lease lease = source.get().lease()) {
            lines.add(source.get().call("look at slot " + slot, new ReplicationSlot(slot, lease)::describe));
        } catch (RunFailure failure) {
            lines.add("how much log slot " + slot + " holds back is not known: " + failure.reason());
        }
        return lines;
    }

    @Override
    public void reset(State state) {
        if (source.get().dialect() instanceof PostgresDialect) {
            ReplicationSlot.retire(slotOf(state), source.get());
        }
        state.clear();
    }

    /** For a task that does not follow the log. If it once did, its slot would fill the source's disk. */
    public void retire(State state, Log log) {
        if (owns(state)) {
            String slot = slotOf(state);
            try {
                reset(state);
                log.info("  the log is not followed, so slot " + slot + " is given up");
            } catch (RunFailure failure) {
                log.warning(failure.reason());
            }
        }
    }
}
