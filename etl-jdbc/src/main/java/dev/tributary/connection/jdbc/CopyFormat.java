package dev.tributary.connection.jdbc;

import dev.tributary.data.Batch;

/** One of the two ways to write rows for PostgreSQL's COPY. */
interface CopyFormat {
    /** What COPY's FORMAT option calls it. */
    String name();

    /** What begins the stream. */
    byte[] header();

    /** Room enough for all the rows. */
    long mostBytes(Batch rows);

    /** Returns the row's end. It may overwrite {@link Words#PADDING} bytes more. */
    int write(Batch rows, int row, byte[] out, int start);
}
