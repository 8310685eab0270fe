package dev.tributary.spark;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.driver.PartContext;
import dev.tributary.runtime.spill.RowBlock;
import dev.tributary.spark.cluster.StepFailure;
import dev.tributary.spark.shuffle.Parts;
import dev.tributary.spark.shuffle.Shuffle;
import java.io.Serializable;
import java.time.Duration;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/** What a task leaves on its executor's disk: the blocks of its outlets, and last its report. */
sealed interface Stored extends Serializable {
    record Rows(int outlet, RowBlock block) implements Stored {}

    /** With a failure, there is nothing else in it. */
    record Report(
            List<Work> stages,
            List<Parts.Digest> outlets,
            @Nullable StepFailure failure) implements Stored {
        static Report atTheEndOf(Iterator<Stored> all) {
            Stored last = all.next();
            while (all.hasNext()) {
                last = all.next();
            }
            return (Report) last;
        }
    }

    /** What one stage did with its part. {@code rowsIn} are those of its first input. */
    record Work(long rowsIn, List<Long> rowsOut, Duration time, long spilledBytes, PartContext.Notes notes)
            implements Serializable {}

    /**
     * Reads one outlet. Some tasks may have read a part before it was lost, and others read it once it has been computed again. They would
     * lose or repeat rows if the two differed, so that stops the run.
     */
    static JavaRDD<RowBlock> read(
            JavaRDD<Stored> stored, int outlet, List<Parts.Digest> digests, PortableStage producer) {
        long[] checksums = digests.stream().mapToLong(Parts.Digest::checksum).toArray();
        BitSet empty = new BitSet();
        IntStream.range(0, digests.size())
                .filter(part -> digests.get(part).rows() == 0)
                .forEach(empty::set);
        StepFailure differs = producer.blame(
                RunFailure.other(
                        "a task was run again after its rows were lost, and gave other rows. Run again when the sources are not being changed."));
        return stored.mapPartitionsWithIndex(
                (part, all) -> empty.get(part)
                        ? Collections.emptyIterator()
                        : Shuffle.untilNull(() -> next(all, outlet, checksums[part], differs)),
                false);
    }

    private static @Nullable RowBlock next(Iterator<Stored> all, int outlet, long checksum, StepFailure differs) {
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
