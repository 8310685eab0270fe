package dev.tributary.runtime.sort;

import dev.tributary.data.Batch;
import dev.tributary.data.Vector;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.runtime.spill.RowBlock;
import dev.tributary.runtime.spill.RowLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Packed rows that wait to be sorted, with the first word of each key. */
@SuppressWarnings("ArrayRecordComponent")
record Page(RowBlock block, long[] firstWords, int[] lengths, int longestKey) {
    /** What sorting needs for each row: a word and a reference, twice over. */
    private static final int SORT_BYTES_PER_ROW = 4 * Long.BYTES;

    /** Packs a batch whose first column is the key, into as many pages as row references need. */
    static List<Page> pack(Batch keyed, RowLayout layout) {
        int[] lengths = layout.measure(keyed);
        List<Page> pages = new ArrayList<>();
        for (int from = 0, to = 0; from < lengths.length; from = to) {
            for (int offset = 0; to < lengths.length && offset <= RowReference.LAST_OFFSET; to++) {
                if (lengths[to] > RowReference.LONGEST_ROW) {
                    throw RunFailure.data(
                            null,
                            "a row with its key takes " + (lengths[to] >> 20)
                                    + " MB, and the limit for sorting is 64 MB. Drop its largest columns before the sort.");
                }
                offset += lengths[to];
            }
            pages.add(of(keyed.slice(from, to), Arrays.copyOfRange(lengths, from, to), layout));
        }
        return pages;
    }

    private static Page of(Batch keyed, int[] lengths, RowLayout layout) {
        Vector keys = keyed.column(0);
        long[] firstWords = new long[keyed.size()];
        int longestKey = 0;
        for (int row = 0; row < firstWords.length; row++) {
            firstWords[row] = RadixSort.wordAt(keys.bytes(), keys.start(row));
            longestKey = Math.max(longestKey, keys.length(row));
        }
        return new Page(layout.pack(keyed, lengths), firstWords, lengths, longestKey);
    }

    long memory() {
        return 128 + block.bytes().length + (long) block.rows() * SORT_BYTES_PER_ROW;
    }
}
