package dev.tributary.driver;

/** One run of a data flow, on whichever engine. */
public interface FlowRun {
    /** Moves the rows, and commits them. Interrupting the thread cancels it. */
    FlowReport run();

    /** The figures so far, which a flow that failed has too. */
    FlowReport report();

    /** The step that {@link #run} failed in; -1 if it was cancelled, or failed in committing. */
    int failedStep();
}
