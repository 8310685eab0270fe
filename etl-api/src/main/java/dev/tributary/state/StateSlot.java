package dev.tributary.state;

import dev.tributary.runtime.commit.Transaction;

/**
 * The place of one element's {@link State}: in the databases that its task writes to, or else in the state folder. In a
 * test or a preview the state is empty, and its changes are dropped. Only the engine implements this.
 */
public interface StateSlot {
    /**
     * Reads the state, in a run. An operator calls it while it is being made. Opening it again in one transaction gives
     * the same. If none is stored although the flow's targets have rows, the flow fails before its first row.
     *
     * @param instance tells apart the uses of one element, such as the tables that a variable names; or ""
     */
    State open(Transaction transaction, String instance);
}
