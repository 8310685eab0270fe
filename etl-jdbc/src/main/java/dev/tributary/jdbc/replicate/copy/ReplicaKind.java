package dev.tributary.jdbc.replicate.copy;

import dev.tributary.jdbc.replicate.log.LogCursor;
import dev.tributary.jdbc.replicate.plan.StoredShape;
import dev.tributary.state.State;
import dev.tributary.state.StateKind;
import dev.tributary.state.cursor.CursorKind;
import java.util.List;

/** The states of a replication: one for each table, with its shape and any cursor, and one for a position in the log. */
public final class ReplicaKind implements StateKind {
    static final String LOG_INSTANCE = "";

    private final LogCursor log;

    private final boolean mayFollowLog;

    public ReplicaKind(LogCursor log, boolean mayFollowLog) {
        this.mayFollowLog = mayFollowLog;
        this.log = log;
    }

    @Override
    public String name() {
        return "replicate";
    }

    @Override
    public List<String> describe(State state) {
        if (LogCursor.owns(state)) {
            return log.describe(state);
        }
        StoredShape shape = StoredShape.read(state);
        if (shape == null) {
            return List.of(mayFollowLog || isOfATable(state) ? "the next run copies every row" : "no log is followed");
        }
        return state.values().isEmpty() ? List.of(shape.describe()) : CursorKind.INSTANCE.describe(state);
    }

    private static boolean isOfATable(State state) {
        return state.name().endsWith("]");
    }

    @Override
    public void set(State state, String value) {
        StoredShape shape = LogCursor.owns(state) ? null : StoredShape.read(state);
        if (shape == null || state.values().isEmpty()) {
            StateKind.super.set(state, value);
        } else {
            CursorKind.INSTANCE.set(state, value);
            shape.store(state);
        }
    }

    @Override
    public void reset(State state) {
        // A first run that was killed leaves a slot, and no state.
        if (LogCursor.owns(state) || (mayFollowLog && !isOfATable(state))) {
            log.reset(state);
        } else {
            state.clear();
        }
    }
}
