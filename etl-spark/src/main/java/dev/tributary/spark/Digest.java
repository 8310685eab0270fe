package dev.tributary.spark;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one part of a stream without reading it.
 *
 * @param checksum tells whether a task that was run again gave the same blocks
 * @param sample some rows, evenly drawn, with NULL outside the columns that are keys; null if none was asked for
 */
record Digest(
        long rows, long bytes, long checksum, @Nullable Block sample) implements Serializable {}
