package dev.tributary.component.aggregate.group;

import java.util.Arrays;

/** Some words for each group, side by side so that a row costs one cache miss however many totals it feeds. */
final class States {
    /** All zero for a group that has seen no row. */
    long[] words = new long[0];

    int stride;
    /** Written only so that the reads of {@link #touch} are not optimised away. */
    long touched;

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

    /** Java has no prefetch. A loop of bare reads has the same effect: the cache misses of many groups overlap. */
    void touch(int[] groups, int from, int to) {
        long seen = 0;
        for (int at = from; at < to && stride > 0; at++) {
            int first = groups[at] * stride;
            seen |= words[first] | words[first + stride - 1];
        }
        touched = seen;
    }
}
