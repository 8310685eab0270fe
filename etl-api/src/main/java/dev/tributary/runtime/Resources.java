package dev.tributary.runtime;

import dev.tributary.spec.Internal;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** The threads, memory and temporary space that the operators of one data flow share. */
public final class Resources {
    private final Limits limits;
    private final @Nullable ThreadPoolExecutor workers;
    private final MemoryBudget memory;
    private long spilledBytes;

    /** For work on the calling thread alone, such as a look at a file while binding. */
    public Resources(Limits limits) {
        this(limits, null);
    }

    @Internal
    public Resources(Limits limits, @Nullable ThreadPoolExecutor workers) {
        this(limits, workers, new MemoryBudget(limits.memory()));
    }

    private Resources(Limits limits, @Nullable ThreadPoolExecutor workers, MemoryBudget memory) {
        this.limits = limits;
        this.workers = workers;
        this.memory = memory;
    }

    /** The same threads and memory, with a count of its own for what spills. */
    @Internal
    public Resources forOneOperator() {
        return new Resources(limits, workers, memory);
    }

    public Limits limits() {
        return limits;
    }

    public MemoryBudget memory() {
        return memory;
    }

    /** The caller closes it. */
    public <T> WorkAhead<T> workAhead() {
        return new WorkAhead<>(workers, limits);
    }

    @Internal
    public void countSpill(long bytes) {
        spilledBytes += bytes;
    }

    @Internal
    public long spilledBytes() {
        return spilledBytes;
    }

    /** What all operators have reserved of the budget. */
    @Internal
    public long heldBytes() {
        return memory.used();
    }
}
