package dev.tributary.spark.cluster;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.runtime.Session;

/** A failure, on its way from a task to the driver, with the step that met it or -1. */
public final class StepFailure extends RuntimeException {
    public final int step;
    public final RunFailure failure;

    /** Secrets are hidden first, since Spark logs what a task throws. */
    public StepFailure(int step, RunFailure failure, Session session) {
        this(
                step,
                new RunFailure(
                        failure.kind(), failure.position(), session.secrets().hide(failure.reason())));
    }

    public StepFailure(int step, RunFailure failure) {
        super(failure.getMessage(), null, false, false);
        this.step = step;
        this.failure = failure;
    }
}
