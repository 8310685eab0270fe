package dev.tributary.runtime.sort;

import dev.tributary.runtime.Limits;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.WorkAhead;
import dev.tributary.runtime.sort.RadixSort.Range;
import dev.tributary.runtime.spill.RowBlock;
import dev.tributary.runtime.spill.RowLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Pages in memory, sorted. The rows never move: each block is fetched through the sorted references. */
final class MemoryRun implements Run {
    /** The entries that one task sorts: enough to be worth a task, and few enough for a core's cache. */
    private static final int TASK_ENTRIES = 1 << 16;

    private final byte[][] pages;
    private final long[] references;
    private final Limits limits;
    private int position;

    MemoryRun(List<Page> unsorted, RowLayout layout, Resources resources) {
        limits = resources.limits();
        pages = unsorted.stream().map(page -> page.block().bytes()).toArray(byte[][]::new);
        references =
                new long[unsorted.stream().mapToInt(page -> page.block().rows()).sum()];
        long[] words = new long[references.length];
        int longestKey = unsorted.stream().mapToInt(Page::longestKey).max().orElseThrow();
        Supplier<RadixSort> sorter = () -> new RadixSort(words, references, pages, layout, longestKey);
        List<Range> buckets = distribute(unsorted, words);
        unsorted.clear();
        // A bucket that would leave the other threads idle is split here first.
        int share = Math.max(TASK_ENTRIES, references.length / (2 * limits.threads()));
        sortInParallel(sorter.get().sort(buckets, share), sorter, resources);
    }

    /** The first pass of the radix sort, straight from the pages. */
    private List<Range> distribute(List<Page> unsorted, long[] words) {
        Digit.Bounds bounds = unsorted.stream()
                .map(page -> Digit.Bounds.of(page.firstWords(), 0, page.block().rows()))
                .reduce(Digit.Bounds::with)
                .orElseThrow();
        Digit digit = Digit.of(bounds, words.length);
        int[] cursors = new int[digit.buckets()];
        unsorted.forEach(page -> digit.count(page.firstWords(), page.block().rows(), cursors));
        digit.toStarts(cursors, 0);
        long[] ofPage = new long
                [unsorted.stream().mapToInt(page -> page.block().rows()).max().orElseThrow()];
        for (int number = 0; number < unsorted.size(); number++) {
            Page page = unsorted.get(number);
            refer(number, page.lengths(), ofPage);
            digit.scatter(page.firstWords(), ofPage, page.block().rows(), cursors, words, references);
        }
        List<Range> buckets = new ArrayList<>();
        for (int bucket = 0; bucket < cursors.length; bucket++) {
            buckets.add(new Range(bucket == 0 ? 0 : cursors[bucket - 1], cursors[bucket], 0));
        }
        return buckets;
    }

    private static void refer(int page, int[] lengths, long[] references) {
        for (int row = 0, offset = 0; row < lengths.length; offset += lengths[row++]) {
            references[row] = RowReference.of(page, offset, lengths[row]);
        }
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
        byte[] out = block.bytes();
        for (int at = from, offset = 0; at < from + block.rows(); at++) {
            long reference = references[at];
            int length = RowReference.length(reference);
            System.arraycopy(pages[RowReference.page(reference)], RowReference.offset(reference), out, offset, length);
            offset += length;
        }
        return block;
    }
}
