package dev.tributary.spark;

import dev.tributary.runtime.PartialCheck;
import java.io.Serializable;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a task leaves on its executor's disk: the blocks of its outlets, and last its report. */
sealed interface Stored extends Serializable {
    record Rows(int outlet, Block block) implements Stored {}

    /** With a failure, there is nothing else in it. */
    record Report(
            List<Work> stages,
            List<Digest> outlets,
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
    record Work(
            long rowsIn,
            List<Long> rowsOut,
            Duration time,
            long spilledBytes,
            Map<String, Long> counts,
            Map<String, Long> sharedCounts,
            List<PartialCheck> balances,
            List<String> messages)
            implements Serializable {}
}
