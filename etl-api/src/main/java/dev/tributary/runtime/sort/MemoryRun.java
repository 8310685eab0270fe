package dev.tributary.runtime.sort;

import dev.tributary.runtime.Limits;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.WorkAhead;
import dev.tributary.runtime.sort.RadixSort.Range;
import dev.tributary.runtime.spill.RowBlock;
import dev.tributary.runtime.spill.RowLayout;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Pages in memory, sorted; it empties their list. The rows never move: each block is fetched through the sorted references. */
final class MemoryRun implements Run {
    /** The entries that one task sorts: enough to be worth a task, and few enough for a core's cache. */
    private static final int TASK_ENTRIES = 1 << 16;

    private static final int FETCH_GROUP = 64;

    private final byte[][] slabs;
    private final long[] references;
    private final Limits limits;
    private int position;

    MemoryRun(
            List<Page> unsorted,
            int shared,
            IdentityHashMap<byte[], Integer> numbers,
            RowLayout layout,
            Resources resources) {
        limits = resources.limits();

        slabs = new byte[numbers.size()][];
        numbers.forEach((slab, number) -> slabs[number] = slab);
        references = new long[unsorted.stream().mapToInt(page -> page.rows()).sum()];
        long[] words = new long[references.length];
        int longestKey = unsorted.stream().mapToInt(Page::longestKey).max().orElseThrow();
        Supplier<RadixSort> sorter = () -> new RadixSort(words, references, slabs, layout, longestKey);
        List<Range> buckets = new FirstPass(unsorted, shared, numbers, words, references).run(resources);
        unsorted.clear();
        // A bucket that would leave the other threads idle is split here first.
        int share = Math.max(TASK_ENTRIES, references.length / (2 * limits.threads()));
        sortInParallel(sorter.get().sort(buckets, share), sorter, resources);
    }

    private static void sortInParallel(List<Range> ranges, Supplier<RadixSort> sorter, Resources resources) {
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

    @Override
    public @Nullable Loader next() {
        int from = position;
        int last = (int) Math.min(references.length, (long) from + limits.batchRows());
        int to = from;
        int length = 0;
        while (to < last && length < limits.batchBytes()) {
            length += RowReference.length(references[to++]);
        }
        position = to;
        int rows = to - from;
        int total = length;
        return rows == 0 ? null : new Loader(total, () -> fetch(from, RowBlock.allocate(total, rows)));
    }

    private RowBlock fetch(int from, RowBlock block) {
        int end = from + block.rows();
        for (int at = from, offset = 0; at < end; at += FETCH_GROUP) {
            int to = Math.min(end, at + FETCH_GROUP);
            // Stored in the block's padding only so that the reads are not optimised away.
            block.bytes()[block.length()] = touch(at, to);
            offset = copy(at, to, block.bytes(), offset);
        }
        return block;
    }

    /** Java has no prefetch. A loop of bare reads has the same effect: the cache misses of many rows overlap. */
    private byte touch(int from, int to) {
        byte seen = 0;
        for (int at = from; at < to; at++) {
            long reference = references[at];
            byte[] slab = slabs[RowReference.slab(reference)];
            int offset = RowReference.offset(reference);
            seen |= (byte) (slab[offset] | slab[offset + RowReference.length(reference) - 1]);
        }
        return seen;
    }

    private int copy(int from, int to, byte[] out, int start) {
        int offset = start;
        for (int at = from; at < to; at++) {
            long reference = references[at];
            int length = RowReference.length(reference);
            System.arraycopy(slabs[RowReference.slab(reference)], RowReference.offset(reference), out, offset, length);
            offset += length;
        }
        return offset;
    }
}
