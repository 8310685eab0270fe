package dev.tributary.component.aggregate.fold;

import dev.tributary.data.Batch;

/** Takes the keys and arguments of rows, and gives what it makes of them to a consumer. */
public interface Folding extends AutoCloseable {
    /** What {@link #add} needs beside the rows. Safe for any thread. */
    Batch keysOf(Batch rows);

    void add(Batch rows, Batch keys);

    /** Gives some of what is left after the last row. Returns false once there is no more. */
    boolean advance();

    @Override
    void close();
}
