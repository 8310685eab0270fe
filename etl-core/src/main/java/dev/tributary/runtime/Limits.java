package dev.tributary.runtime;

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
    private static final int LARGEST_BATCH = 256 << 10;

    /** Batches on their way between operators are outside the budget, so they are kept small beside it. */
    public static Limits of(long memory, int threads, Path tempDirectory) {
        long batchBytes = Math.max(SMALLEST_BATCH, Math.min(LARGEST_BATCH, memory / (128L * threads)));
        return new Limits(memory, threads, tempDirectory, BATCH_ROWS, (int) batchBytes);
    }

    Limits dividedBy(int parts) {
        Limits share = of(memory / parts, (threads + parts - 1) / parts, tempDirectory);
        return new Limits(
                share.memory, share.threads, tempDirectory, batchRows, Math.min(batchBytes, share.batchBytes));
    }
}
