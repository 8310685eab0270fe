package dev.tributary.component.text;

import dev.tributary.data.Batch;

/** How a destination lays out its rows. Safe for any thread. */
public interface RowWriter {
    /** Room enough for the rows, and {@link dev.tributary.data.Words#PADDING} more. */
    int mostBytes(Batch rows);

    /** Writes the rows as UTF-8 from the start of {@code out}, and returns their length. */
    int write(Batch rows, byte[] out);

    /** The header with its row end, or nothing. */
    String header();

    /** What ends a row; it may be empty. */
    String rowEnd();

    /** Stops the run unless a file that is to be appended to has this writer's header. */
    void checkHeader(TextFile existing);
}
