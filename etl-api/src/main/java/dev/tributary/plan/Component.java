package dev.tributary.plan;

import dev.tributary.lineage.Dataset;
import org.jspecify.annotations.Nullable;

/** An element of a data flow. */
public interface Component {
    /**
     * Describes the step without running it. This is called at validation, and again just before the flow runs, so it
     * must be cheap and change nothing. Every input has a schema by then.
     *
     * <p>A {@link dev.tributary.diagnostic.Mistake} is reported at the element. A {@link
     * dev.tributary.diagnostic.RunFailure}, such as for a file that is not there yet, leaves the component unchecked at
     * validation and fails a run.
     */
    Node bind(ComponentBinder binder);

    /** The file that a destination writes. Later tasks must know that even if its input cannot be checked yet. */
    default @Nullable FilePath outputFile() {
        return null;
    }

    /**
     * The table or the service that it reads or writes; the engine knows its files. Only a run that reports lineage
     * asks, after {@link #bind} and outside the flow's own transaction. It may ask a server.
     */
    default @Nullable Dataset dataset(Binder binder) {
        return null;
    }
}
