package dev.tributary.task.control;

import dev.tributary.binding.ElementBinder;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Task;
import org.jspecify.annotations.Nullable;

/** A task of the engine's own, which holds or calls others. All that it does can be undone with a transaction. */
public interface ControlTask extends Task {
    Action bindControl(ElementBinder binder);

    /** What stands in for it in a {@link Refusal}; null if it has no handlers inside. */
    default @Nullable Action bindRefusal(ElementBinder binder) {
        return null;
    }

    /** What to add to the message of a failure that committed nothing. */
    default String aftermath(ElementBinder binder) {
        return "";
    }

    @Override
    default Action bind(Binder binder) {
        return bindControl(ElementBinder.of(binder));
    }

    @Override
    default boolean isSafeToRepeat() {
        return true;
    }

    @Override
    default boolean canBeUndone() {
        return true;
    }
}
