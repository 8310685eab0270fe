package dev.tributary.spark;

import dev.tributary.diagnostic.RunFailure;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/** Reads one outlet of a stored fragment. */
final class OutletReader {
    private OutletReader() {}

    /**
     * Some tasks may have read a part before it was lost, and others read it once it has been computed again. They would
     * lose or repeat rows if the two differed, so that stops the run.
     */
    static JavaRDD<Block> read(JavaRDD<Stored> stored, int outlet, List<Digest> digests, Portable producer) {
        long[] checksums = digests.stream().mapToLong(Digest::checksum).toArray();
        BitSet empty = new BitSet();
        for (int part = 0; part < digests.size(); part++) {
            empty.set(part, digests.get(part).rows() == 0);
        }
        StepFailure differs = new StepFailure(
                producer.index(),
                RunFailure.other(
                                "a task was run again after its rows were lost, and gave other rows. Run again when the sources are not being changed.")
                        .orAt(producer.position(), producer.label()));
        return stored.mapPartitionsWithIndex(
                (part, all) -> empty.get(part)
                        ? Collections.emptyIterator()
                        : Iterators.untilNull(() -> next(all, outlet, checksums[part], differs)),
                false);
    }

    private static @Nullable Block next(Iterator<Stored> all, int outlet, long checksum, StepFailure differs) {
        Stored next = all.next();
        while (next instanceof Stored.Rows rows) {
            if (rows.outlet() == outlet) {
                return rows.block();
            }
            next = all.next();
        }
        Stored.Report report = (Stored.Report) next;
        if (report.failure() != null) {
            throw report.failure();
        }
        if (report.outlets().get(outlet).checksum() != checksum) {
            throw differs;
        }
        return null;
    }
}
