package dev.tributary.runtime;

import dev.tributary.spec.Internal;
import java.nio.file.Path;

/**
 * What a run may use. None of it changes a data flow's output.
 *
 * @param memory the budget for rows that are held, in bytes
 * @param batchRows the most rows in a batch
 * @param batchBytes the size that batches and blocks aim for
 */
public record Limits(long memory, int threads, Path tempDirectory, int batchRows, int batchBytes) {
    private static final int BATCH_ROWS = 4096;
    private static final int SMALLEST_BATCH = 16 << 10;
    /** Fits a core's cache, and stays below the size that G1 treats specially. */
    private static final int USUAL_BATCH = 256 << 10;
    /** In a heap this large that size is greater, and batches are doubled, which halves what is done once for each. */
    private static final long AMPLE_MEMORY = 3L << 29;

    /** Batches on their way between operators are outside the budget, so they are kept small beside it. */
    public static Limits of(long memory, int threads, Path tempDirectory) {
        long batchBytes = Math.max(SMALLEST_BATCH, Math.min(USUAL_BATCH, memory / (64L * threads)));
        int factor = memory >= AMPLE_MEMORY && batchBytes == USUAL_BATCH ? 2 : 1;
        return new Limits(memory, threads, tempDirectory, factor * BATCH_ROWS, factor * (int) batchBytes);
    }

    /** Each step may have a few batches on their way, so a long flow in little memory has smaller ones. */
    @Internal
    public Limits forSteps(int steps) {
        long fitting = Math.max(SMALLEST_BATCH, memory / (16L * threads * Math.max(1, steps)));
        return new Limits(memory, threads, tempDirectory, batchRows, (int) Math.min(batchBytes, fitting));
    }

    /** The share of each of so many that run side by side. */
    @Internal
    public Limits dividedBy(int parts) {
        Limits share = of(memory / parts, (threads + parts - 1) / parts, tempDirectory);
        return new Limits(
                share.memory, share.threads, tempDirectory, batchRows, Math.min(batchBytes, share.batchBytes));
    }
}
