package dev.tributary.spark;

import java.util.List;
import org.apache.spark.api.java.JavaRDD;

/** A stream that has been computed. Its partitions, one after another, are its rows in their order. */
record Parts(JavaRDD<Block> blocks, List<Digest> digests) {
    int count() {
        return digests.size();
    }

    long rows() {
        return digests.stream().mapToLong(Digest::rows).sum();
    }

    long bytes() {
        return digests.stream().mapToLong(Digest::bytes).sum();
    }
}
