package dev.tributary.runtime;

/** How much of an operator's work is done: in bytes of its files for a source, and otherwise in any unit. */
public record Completion(long done, long total) {
    public double fraction() {
        return total == 0 ? 0 : Math.min(1, (double) done / total);
    }
}
