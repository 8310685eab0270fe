package dev.tributary.runtime;

import dev.tributary.spec.Internal;

/** How much of an operator's work is done: in bytes of its files for a source, and otherwise in any unit. */
public record Completion(long done, long total) {
    @Internal
    public double fraction() {
        return total == 0 ? 0 : Math.min(1, (double) done / total);
    }
}
