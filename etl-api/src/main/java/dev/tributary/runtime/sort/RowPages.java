package dev.tributary.runtime.sort;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.key.Keys;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.WorkAhead;
import dev.tributary.runtime.spill.RowLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The pages of the run that is being gathered, and the first pass of its radix sort, which reads straight from them. */
final class RowPages {
    private static final int MOST_ROWS = 1 << 30;

    private final List<RowPage> pages = new ArrayList<>();

    /** The slabs that hold the pages, numbered. */
    private final IdentityHashMap<byte[], Integer> slabs = new IdentityHashMap<>();

    private int rows;
    private int mostRows;
    private byte @Nullable [] prefix;
    private int shared;

    void add(RowPage page) {
        if (prefix == null) {
            shared = page.shared();
            prefix = Arrays.copyOfRange(page.slab(), page.firstKey(), page.firstKey() + shared);
        }
        shared = Keys.agreement(prefix, 0, Math.min(shared, page.shared()), page.slab(), page.firstKey());
        pages.add(page);
        slabs.putIfAbsent(page.slab(), slabs.size());
        rows += page.rows();
        mostRows = Math.max(mostRows, page.rows());
    }

    boolean isEmpty() {
        return pages.isEmpty();
    }

    boolean isFull() {
        return rows >= MOST_ROWS || slabs.size() == RowReference.MOST_SLABS;
    }

    /** For how many bytes the keys of all runs so far agree, as URLs and paths do. Every key is longer. */
    int shared() {
        return shared;
    }

    /** Sorts the rows, and leaves no pages. */
    SortedRun sort(RowLayout layout, Resources resources) {
        byte[][] numbered = new byte[slabs.size()][];
        slabs.forEach((slab, number) -> numbered[number] = slab);
        long[] words = new long[rows];
        long[] references = new long[rows];
        int longestKey = pages.stream().mapToInt(RowPage::longestKey).max().orElseThrow();
        List<RadixSort.Range> buckets = firstPass(words, references, resources);
        clear();
        RadixSort.sortInParallel(
                buckets, () -> new RadixSort(words, references, numbered, layout, longestKey), resources);
        return new MemoryRun(numbered, references, resources.limits());
    }

    void clear() {
        pages.clear();
        slabs.clear();
        rows = 0;
    }

    /** Fills the words and the references, and returns their buckets. Each thread takes a share of the pages. */
    private List<RadixSort.Range> firstPass(long[] words, long[] references, Resources resources) {
        Digit.Bounds bounds = pages.stream()
                .map(page -> page.boundsAt(shared))
                .reduce(Digit.Bounds::with)
                .orElseThrow();
        Digit digit = Digit.of(bounds, rows);
        int[][] cursors = new int[Math.min(pages.size(), resources.limits().threads())][digit.buckets()];
        inParallel(cursors, resources, (share, counts) -> count(share, digit, counts));
        List<RadixSort.Range> buckets = new ArrayList<>();
        for (int bucket = 0, start = 0; bucket < digit.buckets(); bucket++) {
            int from = start;
            for (int[] ofShare : cursors) {
                int entries = ofShare[bucket];
                ofShare[bucket] = start;
                start += entries;
            }
            if (start - from > 1) {
                buckets.add(new RadixSort.Range(from, start, shared));
            }
        }
        inParallel(cursors, resources, (share, starts) -> scatter(share, digit, starts, words, references));
        return buckets;
    }

    private void inParallel(int[][] cursors, Resources resources, BiConsumer<List<RowPage>, int[]> task) {
        try (WorkAhead<int[]> work = resources.workAhead()) {
            for (int index = 0; index < cursors.length; index++) {
                List<RowPage> share = pages.subList((int) ((long) pages.size() * index / cursors.length), (int)
                        (pages.size() * (index + 1L) / cursors.length));
                int[] own = cursors[index];
                work.submit(0, () -> {
                    task.accept(share, own);
                    return own;
                });
            }
            work.settle();
        }
    }

    private void count(List<RowPage> share, Digit digit, int[] counts) {
        long[] ofPage = new long[mostRows];
        for (RowPage page : share) {
            page.readWords(shared, ofPage);
            digit.count(ofPage, page.rows(), counts);
        }
    }

    private void scatter(List<RowPage> share, Digit digit, int[] cursors, long[] words, long[] references) {
        long[] wordsOfPage = new long[mostRows];
        long[] referencesOfPage = new long[mostRows];
        int[] starts = new int[mostRows + 1];
        for (RowPage page : share) {
            page.readWords(shared, wordsOfPage);
            page.starts().get(starts, 0, page.rows());
            starts[page.rows()] = page.offset() + page.length();
            refer(requireNonNull(slabs.get(page.slab())), starts, page.rows(), referencesOfPage);
            digit.scatter(wordsOfPage, referencesOfPage, page.rows(), cursors, words, references);
        }
    }

    private static void refer(int slab, int[] starts, int rows, long[] references) {
        for (int row = 0; row < rows; row++) {
            references[row] = RowReference.of(slab, starts[row], starts[row + 1] - starts[row]);
        }
    }
}
