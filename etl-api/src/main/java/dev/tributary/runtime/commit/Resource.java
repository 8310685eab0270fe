package dev.tributary.runtime.commit;

import dev.tributary.diagnostic.RunFailure;

/**
 * A connection or a file that takes part in a data flow's commit. All are prepared, then all are committed, and each is
 * closed however far that got. A step fails by throwing a {@link RunFailure}.
 */
public interface Resource {
    /** Connections commit before files, since a rename is the step least likely to fail. */
    enum Turn {
        CONNECTION,
        FILE,
        /** Cannot fail, and so comes last: it is set only if all the rest has succeeded. */
        VARIABLE
    }

    Turn turn();

    /** What a message calls it. */
    String describe();

    /** False for one that was only read, which no message calls committed. */
    default boolean isWritten() {
        return true;
    }

    /** Does everything that can fail, short of making the change visible. */
    void prepare();

    /** Makes the change visible, atomically. */
    void commit();

    /** The flow's failure, with what has taken effect in spite of it. Asked before {@link #close}. */
    default RunFailure withWhatStands(RunFailure failure) {
        return failure;
    }

    /** Always called last. Undoes whatever was not committed, and must not throw. */
    void close();
}
