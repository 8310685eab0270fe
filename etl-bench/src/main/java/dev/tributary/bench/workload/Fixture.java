package dev.tributary.bench.workload;

import java.nio.file.Path;

/** An open {@link Setting}. None of its work is timed. */
public interface Fixture extends AutoCloseable {
    /** Called before each timed process starts. */
    default void prepare(ProcessBuilder process) {}

    /** Called after it, to copy into {@code out} any result that it left elsewhere. */
    default void collect(Path out) {}

    @Override
    default void close() {}
}
