package dev.tributary.component.aggregate.fold;

import java.util.Arrays;

/** Some words for each group, side by side so that a row costs one cache miss however many totals it feeds. */
final class States {
    /** All zero for a group that has seen no row. */
    long[] words = new long[0];

    int stride;
    private int capacity;

    /** Adds words to each group, before there is one, and returns the offset of the first. */
    int claim(int count) {
        stride += count;
        return stride - count;
    }

    int capacityFor(int groups) {
        return groups <= capacity ? capacity : Math.max(groups, 2 * capacity);
    }

    void makeRoom(int groups) {
        if (groups > capacity) {
            capacity = capacityFor(groups);
            words = Arrays.copyOf(words, capacity * stride);
        }
    }
}
