package dev.tributary.runtime.sort;

import static java.util.Objects.requireNonNull;

import dev.tributary.runtime.Resources;
import dev.tributary.runtime.WorkAhead;
import dev.tributary.runtime.sort.RadixSort.Range;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntConsumer;

/** The first pass of the radix sort, straight from the pages. Each thread takes a share of them. */
final class FirstPass {
    private final List<Page> pages;
    private final int depth;
    private final IdentityHashMap<byte[], Integer> slabNumbers;
    private final long[] words;
    private final long[] references;
    private final Digit digit;
    private final int mostRows;

    /** All the keys agree before {@code depth}. */
    FirstPass(
            List<Page> pages,
            int depth,
            IdentityHashMap<byte[], Integer> slabNumbers,
            long[] words,
            long[] references) {
        this.pages = pages;
        this.depth = depth;
        this.slabNumbers = slabNumbers;
        this.words = words;
        this.references = references;
        Digit.Bounds bounds = pages.get(0).boundsAt(depth);
        int rows = 0;
        for (Page page : pages) {
            bounds = bounds.with(page.boundsAt(depth));
            rows = Math.max(rows, page.rows());
        }
        digit = Digit.of(bounds, words.length);
        mostRows = rows;
    }

    /** Fills the words and the references, and returns their buckets. */
    List<Range> run(Resources resources) {
        int count = Math.min(pages.size(), resources.limits().threads());
        int[][] cursors = new int[count][digit.buckets()];
        inParallel(count, resources, share -> count(share(share, count), cursors[share]));
        List<Range> buckets = new ArrayList<>();
        for (int bucket = 0, start = 0; bucket < digit.buckets(); bucket++) {
            int from = start;
            for (int[] ofShare : cursors) {
                int entries = ofShare[bucket];
                ofShare[bucket] = start;
                start += entries;
            }
            if (start - from > 1) {
                buckets.add(new Range(from, start, depth));
            }
        }
        inParallel(count, resources, share -> scatter(share(share, count), cursors[share]));
        return buckets;
    }

    private List<Page> share(int index, int count) {
        return pages.subList((int) ((long) pages.size() * index / count), (int) (pages.size() * (index + 1L) / count));
    }

    private static void inParallel(int count, Resources resources, IntConsumer task) {
        try (WorkAhead<Integer> work = resources.workAhead()) {
            for (int index = 0; index < count; index++) {
                int share = index;
                work.submit(0, () -> {
                    task.accept(share);
                    return share;
                });
            }
            work.settle();
        }
    }

    private void count(List<Page> share, int[] counts) {
        long[] ofPage = new long[mostRows];
        for (Page page : share) {
            page.readWords(depth, ofPage);
            digit.count(ofPage, page.rows(), counts);
        }
    }

    private void scatter(List<Page> share, int[] cursors) {
        long[] wordsOfPage = new long[mostRows];
        long[] referencesOfPage = new long[mostRows];
        int[] starts = new int[mostRows + 1];
        for (Page page : share) {
            page.readWords(depth, wordsOfPage);
            page.starts().get(starts, 0, page.rows());
            starts[page.rows()] = page.offset() + page.length();
            refer(requireNonNull(slabNumbers.get(page.slab())), starts, page.rows(), referencesOfPage);
            digit.scatter(wordsOfPage, referencesOfPage, page.rows(), cursors, words, references);
        }
    }

    private static void refer(int slab, int[] starts, int rows, long[] references) {
        for (int row = 0; row < rows; row++) {
            references[row] = RowReference.of(slab, starts[row], starts[row + 1] - starts[row]);
        }
    }
}
