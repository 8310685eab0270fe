package dev.tributary.runtime.sort;

import dev.tributary.data.Batch;
import dev.tributary.data.Vector;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.runtime.spill.RowLayout;

/** The packed rows of one batch, in a slab, and the first word of each key. */
@SuppressWarnings("ArrayRecordComponent")
record Page(byte[] slab, int offset, int length, long[] firstWords, int[] lengths, int longestKey) {
    /** What sorting needs for each row: a word and a reference, twice over. */
    private static final int SORT_BYTES_PER_ROW = 4 * Long.BYTES;

    /** Packs a batch whose first column is the key. */
    static Page pack(Batch rows, RowLayout layout, Slabs slabs) {
        Batch keyed = layout.stored(rows);
        int[] lengths = layout.measure(keyed);
        int length = total(lengths);
        Slabs.Room room = slabs.take(length);
        layout.pack(keyed, lengths, room.slab(), room.offset());
        long[] firstWords = new long[keyed.size()];
        return new Page(room.slab(), room.offset(), length, firstWords, lengths, readKeys(keyed.column(0), firstWords));
    }

    private static int total(int[] lengths) {
        long total = 0;
        for (int length : lengths) {
            total += length;
        }
        if (total > RowReference.LONGEST) {
            throw RunFailure.data(
                    null,
                    "a row with its key takes " + (total >> 20)
                            + " MB, and the limit for sorting is 32 MB. Drop its largest columns before the sort.");
        }
        return (int) total;
    }

    /** Returns the length of the longest. */
    private static int readKeys(Vector keys, long[] firstWords) {
        int longest = 0;
        for (int row = 0; row < firstWords.length; row++) {
            firstWords[row] = RadixSort.wordAt(keys.bytes(), keys.start(row));
            longest = Math.max(longest, keys.length(row));
        }
        return longest;
    }

    int rows() {
        return lengths.length;
    }

    long memory() {
        return 128 + length + (long) rows() * SORT_BYTES_PER_ROW;
    }
}
