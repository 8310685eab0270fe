package dev.tributary.runtime.commit;

import dev.tributary.diagnostic.RunFailure;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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

    /**
     * A file or a table that would get rows twice if its source began again.
     *
     * @param identity the same in every run, and with no secret
     * @param shown what a message calls it
     */
    record Target(String identity, String shown, boolean hasRows) {}

    /** One that writes nothing, and only lasts as long as the transaction or hears of its commit. */
    interface Passive extends Resource {
        @Override
        default Turn turn() {
            return Turn.VARIABLE;
        }

        @Override
        default boolean isWritten() {
            return false;
        }

        @Override
        default void prepare() {}

        @Override
        default void commit() {}
    }

    Turn turn();

    /** Asked before the first row, and only of a flow whose state is missing. */
    default List<Target> targets() {
        return List.of();
    }

    /** What a message calls it. */
    String describe();

    /** False for one that was only read, which no message calls committed. */
    default boolean isWritten() {
        return true;
    }

    /** Does everything that can fail, short of making the change visible. */
    void prepare();

    /** The variables that its commit will set, which a resumed run then has too. Asked once it is prepared. */
    default Map<String, @Nullable Object> assignments() {
        return Map.of();
    }

    /** Makes the change visible, atomically. */
    void commit();

    /** The flow's failure, with what has taken effect in spite of it. Asked before {@link #close}. */
    default RunFailure withWhatStands(RunFailure failure) {
        return failure;
    }

    /** Always called last. Undoes whatever was not committed, and must not throw. */
    void close();
}
