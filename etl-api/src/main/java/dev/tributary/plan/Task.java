package dev.tributary.plan;

import dev.tributary.runtime.Session;

/** An element of a package's control flow. */
public interface Task {
    /** Checks the task and returns its work, under the same rules as {@link Component#bind}. */
    Action bind(Binder binder);

    /** Whether all that it changes, apart from variables, goes through {@link Binder#transaction}. If not, it is refused in one. */
    default boolean canBeUndone() {
        return false;
    }

    /**
     * Whether a run that was killed in it can run it again and do nothing twice. If not, only {@code --resume} does. A task
     * that learns this only in its run says true, and then calls {@code Transaction.holdWholeTask} or {@code actOutside}.
     */
    default boolean isSafeToRepeat() {
        return false;
    }

    /** Run only if binding found no error. */
    interface Action {
        void run(Session session);
    }
}
