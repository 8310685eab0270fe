package dev.tributary.runtime.sort;

import dev.tributary.data.Words;
import dev.tributary.data.key.Keys;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.WorkAhead;
import dev.tributary.runtime.spill.RowLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/**
 * Sorts row references by their keys, stably, one word of the key at a time.
 *
 * <p>A range is split by the top bits of each word's distance from the least, so bits that never vary cost nothing.
 * Small ranges are finished by insertion. Where words tie, the next word of each key is fetched from its row. Ranges
 * wait on a stack of our own, since long keys would overflow the thread's. An instance serves one thread; several
 * may work on separate ranges of the same arrays.
 */
final class RadixSort {
    static final int MOST_DIGIT_BITS = 11;
    private static final int INSERTION_LIMIT = 24;

    /** The entries that one task sorts: enough to be worth a task, and few enough for a core's cache. */
    private static final int TASK_ENTRIES = 1 << 16;
    /** In place of a depth: the keys are equal. */
    private static final int DONE = -1;

    private final long[] words;
    private final long[] references;
    private final byte[][] slabs;
    private final RowLayout layout;
    private final int longestKey;
    private final int[] counts = new int[(1 << MOST_DIGIT_BITS) + 2];
    private long[] spareWords = new long[0];
    private long[] spareReferences = new long[0];
    private int[] stack = new int[3 * 256];
    private int stackSize;

    /** Entries whose keys agree before byte {@code depth}, and whose words hold the key from there. Where those are still to be fetched, the depth is complemented. */
    record Range(int from, int to, int depth) {
        int size() {
            return to - from;
        }
    }

    RadixSort(long[] words, long[] references, byte[][] slabs, RowLayout layout, int longestKey) {
        this.words = words;
        this.references = references;
        this.slabs = slabs;
        this.layout = layout;
        this.longestKey = longestKey;
    }

    /** A word of a key, as a signed number of the same order. */
    static long wordAt(byte[] bytes, int at) {
        return Words.getBigEndian(bytes, at) ^ Long.MIN_VALUE;
    }

    static void sortInParallel(List<Range> buckets, Supplier<RadixSort> sorter, Resources resources) {
        // A bucket that would leave the other threads idle is split here first.
        RadixSort first = sorter.get();
        List<Range> ranges = first.sort(
                buckets,
                Math.max(
                        TASK_ENTRIES,
                        first.words.length / (2 * resources.limits().threads())));
        try (WorkAhead<List<Range>> sorting = resources.workAhead()) {
            for (int from = 0, to = 0; from < ranges.size(); from = to) {
                for (int entries = 0; to < ranges.size() && entries < TASK_ENTRIES; to++) {
                    entries += ranges.get(to).size();
                }
                List<Range> task = ranges.subList(from, to);
                sorting.submit(0, () -> sorter.get().sort(task, 0), sorted -> {});
            }
            sorting.settle();
        }
    }

    /** Sorts the ranges, apart from pieces of more than one entry and at most {@code leave}, which it returns. */
    private List<Range> sort(List<Range> ranges, int leave) {
        List<Range> left = new ArrayList<>();
        for (Range range : ranges) {
            push(range.from, range.to, range.depth);
            while (stackSize > 0) {
                step(leave, left);
            }
        }
        return left;
    }

    private void step(int leave, List<Range> left) {
        int depth = stack[--stackSize];
        int to = stack[--stackSize];
        int from = stack[--stackSize];
        if (to - from <= leave) {
            left.add(new Range(from, to, depth));
        } else {
            Step step = depth < 0 ? Step.REFINE : to - from <= INSERTION_LIMIT ? Step.INSERT : Step.SPLIT;
            step.take(this, from, to, depth);
        }
    }

    /** A call with three targets is not inlined, so each is compiled once. Together they were compiled again and again. */
    private enum Step {
        SPLIT {
            @Override
            void take(RadixSort sort, int from, int to, int depth) {
                sort.split(from, to, depth);
            }
        },
        INSERT {
            @Override
            void take(RadixSort sort, int from, int to, int depth) {
                sort.insert(from, to, depth);
            }
        },
        REFINE {
            @Override
            void take(RadixSort sort, int from, int to, int depth) {
                sort.refine(from, to, ~depth);
            }
        };

        abstract void take(RadixSort sort, int from, int to, int depth);
    }

    private void split(int from, int to, int depth) {
        Digit digit = Digit.of(Digit.Bounds.of(words, from, to), to - from);
        if (digit.isConstant()) {
            push(from, to, tied(depth));
            return;
        }
        int size = to - from;
        if (spareWords.length < size) {
            spareWords = new long[size];
            spareReferences = new long[size];
        }
        System.arraycopy(words, from, spareWords, 0, size);
        System.arraycopy(references, from, spareReferences, 0, size);
        Arrays.fill(counts, 0, digit.buckets(), 0);
        digit.count(spareWords, size, counts);
        digit.toStarts(counts, from);
        digit.scatter(spareWords, spareReferences, size, counts, words, references);
        int next = digit.isExact() ? tied(depth) : depth;
        for (int bucket = 0, start = from; bucket < digit.buckets() && next != DONE; start = counts[bucket++]) {
            push(start, counts[bucket], next);
        }
    }

    private void insert(int from, int to, int depth) {
        for (int next = from + 1; next < to; next++) {
            long word = words[next];
            long reference = references[next];
            int at = next;
            while (at > from && words[at - 1] > word) {
                words[at] = words[at - 1];
                references[at] = references[at - 1];
                at--;
            }
            words[at] = word;
            references[at] = reference;
        }
        int next = tied(depth);
        for (int start = from, end = from + 1; end <= to && next != DONE; end++) {
            if (end == to || words[end] != words[start]) {
                push(start, end, next);
                start = end;
            }
        }
    }

    /** What to push for entries whose words tie at this depth. */
    private int tied(int depth) {
        return depth + Long.BYTES >= longestKey ? DONE : ~(depth + Long.BYTES);
    }

    /** Fetches the first word from {@code depth} on in which some of these keys differ, if there is one. */
    private void refine(int from, int to, int depth) {
        int differsAt = firstDifference(from, to, depth);
        if (differsAt >= 0) {
            int inRow = layout.firstBytesOffset() + differsAt;
            for (int at = from; at < to; at++) {
                words[at] =
                        wordAt(slabs[RowReference.slab(references[at])], RowReference.offset(references[at]) + inRow);
            }
            push(from, to, differsAt);
        }
    }

    /** -1 if the keys are equal. No key is the start of another, so those that agree to the end of one all end there. */
    private int firstDifference(int from, int to, int depth) {
        byte[] slab = slabs[RowReference.slab(references[from])];
        int length = layout.firstBytesLength(slab, RowReference.offset(references[from]));
        int key = RowReference.offset(references[from]) + layout.firstBytesOffset();
        int agreed = length;
        for (int at = from + 1; at < to && agreed > depth; at++) {
            byte[] other = slabs[RowReference.slab(references[at])];
            int otherKey = RowReference.offset(references[at]) + layout.firstBytesOffset();
            agreed = depth + Keys.agreement(slab, key + depth, agreed - depth, other, otherKey + depth);
        }
        return agreed == length ? -1 : agreed;
    }

    private void push(int from, int to, int depth) {
        if (to - from < 2 || depth == DONE) {
            return;
        }
        if (stackSize == stack.length) {
            stack = Arrays.copyOf(stack, 2 * stackSize);
        }
        stack[stackSize++] = from;
        stack[stackSize++] = to;
        stack[stackSize++] = depth;
    }
}
