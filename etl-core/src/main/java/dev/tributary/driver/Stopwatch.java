package dev.tributary.driver;

import org.jspecify.annotations.Nullable;

/**
 * Charges each moment of a flow to the one node that is at work, so that the nodes' times add up to the flow's.
 * A failure skips the turns back, and so leaves it pointing at the node that failed.
 */
final class Stopwatch {
    private @Nullable OperatorNode atWork;
    private long since;

    /** Returns the node to turn back to. */
    @Nullable
    OperatorNode turnTo(@Nullable OperatorNode next) {
        long now = System.nanoTime();
        OperatorNode before = atWork;
        if (before != null) {
            before.nanos += now - since;
        }
        atWork = next;
        since = now;
        return before;
    }
}
