package dev.tributary.plan;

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
}
