package dev.tributary.task;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.spec.XmlElement;
import org.jspecify.annotations.Nullable;

/** A task's failure on its way out through the containers round it. */
public final class TaskFailure extends RuntimeException {
    private final RunFailure failure;
    private final String task;
    private final boolean continued;
    private final boolean brokeHandler;

    private TaskFailure(RunFailure failure, String task, boolean continued, boolean brokeHandler) {
        super(failure.getMessage(), null, false, false);
        this.failure = failure;
        this.task = task;
        this.continued = continued;
        this.brokeHandler = brokeHandler;
    }

    static TaskFailure of(RunFailure failure, XmlElement task) {
        return new TaskFailure(
                failure.orAt(task.position(), task.label()),
                task.attributes().getOrDefault("name", task.name()),
                false,
                false);
    }

    public RunFailure failure() {
        return failure;
    }

    /** The name of the innermost task that failed. */
    String task() {
        return task;
    }

    /** Whether {@code on-error="continue"} has let it pass. It has been logged then, and only the status is left to fail. */
    public boolean isContinued() {
        return continued;
    }

    /** The same failure, no longer let pass. */
    TaskFailure stopping() {
        return new TaskFailure(failure, task, false, brokeHandler);
    }

    /** The same failure, which happened in a handler or whose handler failed too. */
    TaskFailure withBrokenHandler() {
        return new TaskFailure(failure, task, continued, true);
    }

    /** The same failure, reported in place of another. What that one forbids, a retry or a good end, stays forbidden. */
    TaskFailure standingFor(@Nullable TaskFailure other) {
        if (other == null) {
            return this;
        }
        RunFailure graver = failure;
        if (other.failure.isFinal()) {
            graver = failure.partlyDone("");
        } else if (!other.failure.canBeTriedAgain() && failure.canBeTriedAgain()) {
            graver = failure.perhapsDone("");
        }
        return new TaskFailure(graver, task, continued, brokeHandler || other.brokeHandler);
    }

    /** A half-finished commit, or a file that a handler could not put away, would do harm if the run ended well. */
    boolean canBeHandled() {
        return !brokeHandler && !failure.isFinal();
    }

    /** Logs it, unless that has been done. */
    TaskFailure continued(Log log) {
        if (!continued) {
            log.error(String.valueOf(getMessage()));
        }
        return new TaskFailure(failure, task, true, brokeHandler);
    }
}
