package dev.tributary.runtime.sort;

import dev.tributary.data.Words;
import dev.tributary.runtime.spill.RowLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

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

    /** Entries whose keys agree before byte {@code depth}, and whose words hold the key from there. */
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

    /** Sorts the ranges, apart from pieces of more than one entry and at most {@code leave}, which it returns. */
    List<Range> sort(List<Range> ranges, int leave) {
        List<Range> left = new ArrayList<>();
        for (Range range : ranges) {
            push(range.from, range.to, range.depth);
            while (stackSize > 0) {
                int depth = stack[--stackSize];
                int to = stack[--stackSize];
                int from = stack[--stackSize];
                if (to - from <= leave) {
                    left.add(new Range(from, to, depth));
                } else if (to - from <= INSERTION_LIMIT) {
                    insert(from, to, depth);
                } else {
                    split(from, to, depth);
                }
            }
        }
        return left;
    }

    private void split(int from, int to, int depth) {
        Digit digit = Digit.of(Digit.Bounds.of(words, from, to), to - from);
        if (digit.isConstant()) {
            refine(from, to, depth);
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
        for (int bucket = 0, start = from; bucket < digit.buckets(); start = counts[bucket++]) {
            if (digit.isExact()) {
                refine(start, counts[bucket], depth);
            } else {
                push(start, counts[bucket], depth);
            }
        }
    }

    private void insert(int from, int to, int depth) {
        for (int next = from + 1; next < to; next++) {
            long word = words[next];
            long reference = references[next];
            int at = next;
            for (; at > from && words[at - 1] > word; at--) {
                words[at] = words[at - 1];
                references[at] = references[at - 1];
            }
            words[at] = word;
            references[at] = reference;
        }
        for (int start = from, end = from + 1; end <= to; end++) {
            if (end == to || words[end] != words[start]) {
                refine(start, end, depth);
                start = end;
            }
        }
    }

    /** Goes on to the next word of entries that tie. No key is the start of another, so if one ends, all do. */
    private void refine(int from, int to, int depth) {
        int deeper = depth + Long.BYTES;
        if (to - from < 2 || deeper >= longestKey || deeper >= keyLength(references[from])) {
            return;
        }
        int inRow = layout.firstBytesOffset() + deeper;
        for (int at = from; at < to; at++) {
            long reference = references[at];
            words[at] = wordAt(slabs[RowReference.slab(reference)], RowReference.offset(reference) + inRow);
        }
        push(from, to, deeper);
    }

    private int keyLength(long reference) {
        return layout.firstBytesLength(slabs[RowReference.slab(reference)], RowReference.offset(reference));
    }

    private void push(int from, int to, int depth) {
        if (to - from < 2) {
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
