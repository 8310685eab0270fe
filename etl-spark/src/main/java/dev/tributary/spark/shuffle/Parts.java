package dev.tributary.spark.shuffle;

import dev.tributary.data.Type;
import dev.tributary.runtime.spill.RowBlock;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/** A stream that has been computed. Its partitions, one after another, are its rows in their order. */
public record Parts(List<Type> types, JavaRDD<RowBlock> blocks, List<Digest> digests) {
    /**
     * What is known of one part of a stream without reading it.
     *
     * @param checksum tells whether a task that was run again gave the same blocks
     * @param sample some rows, evenly drawn, with NULL outside the columns that are keys; null if none was asked for
     */
    public record Digest(
            long rows, long bytes, long checksum, @Nullable RowBlock sample) implements Serializable {}

    public int count() {
        return digests.size();
    }

    long rows() {
        return digests.stream().mapToLong(Digest::rows).sum();
    }

    public long bytes() {
        return digests.stream().mapToLong(Digest::bytes).sum();
    }
}
