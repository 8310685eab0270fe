package dev.tributary.runtime;

import org.jspecify.annotations.Nullable;

/**
 * Charges each moment of a flow to the one station that is at work, so that the stations' times add up to the flow's.
 * A failure skips the turns back, and so leaves it pointing at the station that failed.
 */
final class Stopwatch {
    private @Nullable Station atWork;
    private long since;

    /** Returns the station to turn back to. */
    @Nullable
    Station turnTo(@Nullable Station next) {
        long now = System.nanoTime();
        Station before = atWork;
        if (before != null) {
            before.nanos += now - since;
        }
        atWork = next;
        since = now;
        return before;
    }
}
