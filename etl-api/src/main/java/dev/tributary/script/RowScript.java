package dev.tributary.script;

/**
 * The class of a {@code <script>} in a data flow. Each run of the flow makes one instance with the public constructor
 * that takes nothing, and calls it on one thread, with the rows in their order.
 *
 * <p>A {@link RowError} rejects one row. Any other exception stops the run. A script that is {@link AutoCloseable} is
 * closed however the flow ends.
 */
public interface RowScript {
    /** Called once, before the first row. */
    default void start(ScriptContext context) throws Exception {}

    /** Adds any number of rows to {@code out} for one row of the input. */
    void process(Row row, Output out) throws Exception;

    /** Called once, after the last row. It may add rows only if the script keeps none of the input's columns. */
    default void finish(Output out) throws Exception {}
}
