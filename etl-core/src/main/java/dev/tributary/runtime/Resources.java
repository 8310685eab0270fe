package dev.tributary.runtime;

/** The threads, memory and temporary space that the operators of one data flow share. */
public final class Resources {
    private final Limits limits;
    private final Workers workers;
    private final MemoryBudget memory;
    private long spilledBytes;

    public Resources(Limits limits, Workers workers) {
        this.limits = limits;
        this.workers = workers;
        memory = new MemoryBudget(limits.memory());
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
