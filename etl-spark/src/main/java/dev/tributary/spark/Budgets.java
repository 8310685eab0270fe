package dev.tributary.spark;

import dev.tributary.runtime.Limits;

/** Cuts a data flow's budget. In local mode the driver and the tasks have one heap, and so must share it. */
final class Budgets {
    /** Beside tasks, the driver mostly passes rows on. */
    private static final int DRIVERS_PERCENT = 20;

    private Budgets() {}

    static Limits ofALocalDriver(Limits whole) {
        return within(whole, driversPart(whole));
    }

    /** {@code localSlots} is 0 if the tasks are in other processes. */
    static TaskLimits ofTasks(Limits whole, int localSlots) {
        long memory = localSlots == 0 ? whole.memory() : (whole.memory() - driversPart(whole)) / localSlots;
        return new TaskLimits(memory, whole.batchRows(), whole.batchBytes(), localSlots);
    }

    /** Batches are outside a budget, so they shrink with it. */
    static Limits within(Limits limits, long memory) {
        int fitting =
                Limits.of(memory, limits.threads(), limits.tempDirectory()).batchBytes();
        return new Limits(
                memory,
                limits.threads(),
                limits.tempDirectory(),
                limits.batchRows(),
                Math.min(limits.batchBytes(), fitting));
    }

    private static long driversPart(Limits whole) {
        return whole.memory() / 100 * DRIVERS_PERCENT;
    }
}
