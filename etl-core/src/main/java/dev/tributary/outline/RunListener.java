package dev.tributary.outline;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Secrets;
import dev.tributary.lineage.DatasetCopy;
import dev.tributary.runtime.commit.LongTransaction;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Hears of the start and the end of a run, and of each pass of its packages, tasks and handlers. It is called on the
 * thread that does the work, so on several at once, and must not throw. It hides secrets in what it passes on.
 */
public interface RunListener {
    RunListener NONE = new RunListener() {};

    /** {@code id} is that of {@code ${run.id}}, and {@code log} hides the secrets. */
    record Start(String id, Instant time, @Nullable String env, Secrets secrets, Log log) {}

    /**
     * How a pass ended.
     *
     * @param flow the figures of this pass, if it ran a data flow
     * @param failure what ended it, here or in a task inside
     */
    record PassEnd(
            Outline.State outcome,
            Duration took,
            Outline.@Nullable Flow flow,
            @Nullable RuntimeException failure) {}

    enum Ending {
        DONE,
        FAILED,
        INVALID,
        CANCELLED
    }

    record End(Ending outcome, Duration took, RowTotals rows, List<String> errors) {}

    default void runStarted(Start start) {}

    /** The packages that are to run, once they have been validated. */
    default void planned(List<Outline> packages) {}

    /** A package goes on from where an earlier run stopped. */
    default void resumed(String earlierRun) {}

    /** {@code pass} is as the loops round it describe it, or empty. */
    default void started(Outline entry, String pass) {}

    /** A data flow has been bound, by validation or to be run. */
    default void bound(Outline entry, FlowSketch sketch) {}

    /** A task that is skipped, or fails before it begins, ends without having started. */
    default void ended(Outline entry, PassEnd end) {}

    /** A task has copied rows, which commit with the transaction if there is one. {@code copy} may ask a server. */
    default void copied(Outline entry, @Nullable LongTransaction transaction, Supplier<DatasetCopy> copy) {}

    default void runEnded(End end) {}
}
