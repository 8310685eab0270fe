package dev.tributary.task;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.spec.XmlElement;

/** A task's failure on its way out through the containers round it. */
public final class TaskFailure extends RuntimeException {
    private final RunFailure failure;
    private final String task;
    private final boolean continued;

    private TaskFailure(RunFailure failure, String task, boolean continued) {
        super(failure.getMessage(), null, false, false);
        this.failure = failure;
        this.task = task;
        this.continued = continued;
    }

    static TaskFailure of(RunFailure failure, XmlElement task) {
        return new TaskFailure(
                failure.orAt(task.position(), task.label()),
                task.attributes().getOrDefault("name", task.name()),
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
        return new TaskFailure(failure, task, false);
    }

    /** Logs it, unless that has been done. */
    TaskFailure continued(Log log) {
        if (!continued) {
            log.error(String.valueOf(getMessage()));
        }
        return new TaskFailure(failure, task, true);
    }
}
