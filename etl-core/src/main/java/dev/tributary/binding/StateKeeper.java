package dev.tributary.binding;

import dev.tributary.runtime.commit.Transaction;
import dev.tributary.state.StateKind;
import dev.tributary.state.StateSlot;

/** Keeps what the elements of a request remember between runs. */
public interface StateKeeper {
    /** As {@link ElementBinder#state}. */
    StateSlot declare(StateKind kind, String reads, ElementBinder element);

    /** Sees each transaction that a task begins. */
    default void watch(Transaction transaction, ElementBinder task) {}
}
