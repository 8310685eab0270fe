package dev.tributary.runtime;

/** The threads, memory and temporary space that the operators of one data flow share. */
public final class Resources {
    private final Limits limits;
    private final Workers workers;
    private final MemoryBudget memory;
    private long spilledBytes;

    public Resources(Limits limits, Workers workers) {
        this(limits, workers, new MemoryBudget(limits.memory()));
    }

    private Resources(Limits limits, Workers workers, MemoryBudget memory) {
        this.limits = limits;
        this.workers = workers;
        this.memory = memory;
    }

    /** The same threads and memory, with a count of its own for what spills. */
    Resources forOneOperator() {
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

    public void countSpill(long bytes) {
        spilledBytes += bytes;
    }

    long spilledBytes() {
        return spilledBytes;
    }
}
