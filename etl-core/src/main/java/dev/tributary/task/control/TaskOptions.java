package dev.tributary.task.control;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.expression.Formula;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Fixed;
import dev.tributary.spec.TimeSpan;
import org.jspecify.annotations.Nullable;

/** The attributes that every task has. */
public record TaskOptions(
        @Doc("An expression over variables. The task is skipped if it is false, and fails if it is NULL.") @Nullable
        Formula when,

        @Doc("How long each try may take, such as `30s` or `2h`. Then it is cancelled, and fails.") @Nullable
        TimeSpan timeout,

        @Doc("How many more times to try after a failure. A container goes on from the task that failed.") @Default("0")
        int retries,

        @Doc("The wait before each further try.") @Default("1s")
        TimeSpan retryDelay,

        @Doc("After a failure: stop; go on but still end with status 1; or go on after a warning.") @Default("fail")
        OnError onError,

        @Doc("Within `parallel`, the names of the tasks that must end first.") @Fixed @Nullable
        String after) {

    public enum OnError {
        FAIL,
        CONTINUE,
        HANDLED
    }

    public TaskOptions {
        if (timeout != null && timeout.duration().isZero()) {
            throw new Mistake("nothing can be done in a timeout of 0. Remove it to have none.");
        }
    }
}
