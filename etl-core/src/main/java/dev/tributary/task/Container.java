package dev.tributary.task;

import dev.tributary.plan.Task;

/** A task that holds others. Its handlers run after it, outside its timeout and its retries. */
public interface Container extends Task {
    TaskList body();

    @Override
    default boolean canBeUndone() {
        return true;
    }
}
