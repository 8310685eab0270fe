package dev.tributary.runtime.commit;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.spec.Internal;

/** Follows one commit step by step, so that the next run can finish or undo it after a kill. */
@Internal
public interface DecisionLog {
    /** Its task has said that it changes nothing outside this commit. */
    void holdsWholeTask();

    /** Its task is about to change something that this commit does not hold. */
    void actsOutside();

    /** All rows and state have been written. A database may still be given a receipt. */
    void staged();

    /** All resources are prepared, and the databases are about to commit. */
    void prepared();

    /** The databases have committed, so the files must follow. */
    void decided();

    /** The files are in place. */
    void published();

    /**
     * Told of a failure at any step from {@link #prepared} on. Returns whether the next run will settle the commit.
     *
     * @param anyCommitted whether a resource had committed before it
     */
    boolean failed(RunFailure failure, boolean anyCommitted);
}
