package dev.tributary.spark.cluster;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Secrets;
import dev.tributary.driver.RunSession;
import dev.tributary.runtime.Limits;
import java.io.Serializable;
import java.nio.file.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;

/**
 * The most that a task may use. It has one thread, since Spark runs one task for each core.
 *
 * @param slots how many tasks share a heap; 0 leaves that to the executor
 */
public record TaskLimits(long memory, int batchRows, int batchBytes, int slots) implements Serializable {
    /** Spark's own sorting and broadcasts have nearly as much, and the rest is for batches on their way. */
    private static final double SHARE_OF_THE_HEAP = 0.4;

    /** Beside tasks, the driver mostly passes rows on. */
    private static final int DRIVERS_PERCENT = 20;

    public static final Log SILENT = Log.to(line -> {});

    /** {@code localSlots} is 0 if the tasks are in other processes. In local mode they share the budget with the driver. */
    public static TaskLimits ofTasks(Limits whole, int localSlots) {
        long memory = localSlots == 0
                ? whole.memory()
                : (whole.memory() - ofALocalDriver(whole).memory()) / localSlots;
        return new TaskLimits(memory, whole.batchRows(), whole.batchBytes(), localSlots);
    }

    public static Limits ofALocalDriver(Limits whole) {
        return within(whole, whole.memory() / 100 * DRIVERS_PERCENT);
    }

    /** Batches are outside a budget, so they shrink with it. */
    private static Limits within(Limits limits, long memory) {
        Path folder = limits.tempDirectory();
        int batchBytes = Math.min(
                limits.batchBytes(), Limits.of(memory, limits.threads(), folder).batchBytes());
        return new Limits(memory, limits.threads(), folder, limits.batchRows(), batchBytes);
    }

    /** The budget on an executor with this heap and these settings. */
    public long budgetIn(long heap, SparkConf conf) {
        int tasks = slots > 0
                ? slots
                : conf.getInt("spark.executor.cores", Runtime.getRuntime().availableProcessors());
        return Math.min(memory, (long) (heap * SHARE_OF_THE_HEAP / tasks));
    }

    /** Only in a task. */
    public long budget() {
        return budgetIn(Runtime.getRuntime().maxMemory(), SparkEnv.get().conf());
    }

    /** Only in a task. What operators have to say reaches the driver with the task's report. */
    public RunSession openSession() {
        Path folder =
                SparkEnv.get().blockManager().diskBlockManager().localDirs()[0].toPath();
        Limits limits = within(new Limits(memory, 1, folder, batchRows, batchBytes), budget());
        return new RunSession(
                limits, SILENT, new Secrets(), Thread.currentThread().getContextClassLoader());
    }
}
