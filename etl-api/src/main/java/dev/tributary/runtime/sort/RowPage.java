package dev.tributary.runtime.sort;

import dev.tributary.data.Batch;
import dev.tributary.data.Vector;
import dev.tributary.data.key.Keys;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.runtime.spill.RowLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;

/**
 * The packed rows of one batch in a slab, followed by a word of each key and the start of each row. Those are in the
 * slab too, since the collector would copy small arrays again and again.
 *
 * @param firstKey where the first row's key is
 * @param shared for how many bytes the keys agree; the words are those that follow
 */
@SuppressWarnings("ArrayRecordComponent")
record RowPage(
        byte[] slab,
        int offset,
        int length,
        int rows,
        int firstKey,
        int shared,
        Digit.Bounds bounds,
        int longestKey,
        int wasted) {
    private static final int INDEX_BYTES_PER_ROW = Long.BYTES + Integer.BYTES;
    /** What sorting needs for each row: a word and a reference, twice over. */
    private static final int SORT_BYTES_PER_ROW = 4 * Long.BYTES;

    /** Packs a batch whose first column is the key. */
    static RowPage pack(Batch rows, RowLayout layout, Slabs slabs) {
        int count = rows.size();
        long[] words = new long[count];
        int shared = sharedPrefix(rows.column(0));
        int longestKey = readKeys(rows.column(0), shared, words);
        if (longestKey == 0) {
            throw new IllegalArgumentException("a sort needs a key");
        }
        Digit.Bounds bounds = Digit.Bounds.of(words, 0, count);
        long[] ordered = new long[count];
        Batch keyed = layout.stored(rows).gather(roughOrder(words, bounds, ordered), count);

        int length = withinLimit(layout.measure(keyed));
        Slabs.Room room = slabs.take(length + count * INDEX_BYTES_PER_ROW);
        int[] starts = layout.pack(keyed, room.slab(), room.offset());
        int firstKey = room.offset() + layout.firstBytesOffset();
        RowPage page = new RowPage(
                room.slab(), room.offset(), length, count, firstKey, shared, bounds, longestKey, room.wasted());
        page.words().put(ordered);
        page.starts().put(starts);
        return page;
    }

    /**
     * One pass of the sort, within the page. Rows that are fetched at about the same time then lie together, which
     * saves most of the misses in the caches and the page tables.
     */
    private static int[] roughOrder(long[] words, Digit.Bounds bounds, long[] ordered) {
        Digit digit = Digit.of(bounds, words.length);
        int[] cursors = new int[digit.buckets()];
        digit.count(words, words.length, cursors);
        digit.toStarts(cursors, 0);
        int[] order = new int[words.length];
        for (int row = 0; row < words.length; row++) {
            int to = cursors[digit.bucket(words[row])]++;
            order[to] = row;
            ordered[to] = words[row];
        }
        return order;
    }

    private static int withinLimit(long total) {
        if (total > RowReference.LONGEST) {
            throw RunFailure.data(
                    null,
                    "a row with its key takes " + (total >> 20)
                            + " MB, and the limit for sorting is 32 MB. Drop its largest columns before the sort.");
        }
        return (int) total;
    }

    /** For how many bytes, in whole words, the keys agree. Every key is longer. */
    private static int sharedPrefix(Vector keys) {
        int shared = Math.max(0, keys.length(0) - Long.BYTES);
        for (int row = 1; row < keys.size() && shared > 0; row++) {
            shared = Keys.agreement(keys.bytes(), keys.start(0), shared, keys.bytes(), keys.start(row));
        }
        return shared;
    }

    /** Returns the length of the longest. */
    private static int readKeys(Vector keys, int depth, long[] words) {
        int longest = 0;
        for (int row = 0; row < words.length; row++) {
            words[row] = RadixSort.wordAt(keys.bytes(), keys.start(row) + depth);
            longest = Math.max(longest, keys.length(row));
        }
        return longest;
    }

    /** The word of each key at a depth of no more than {@link #shared}. */
    void readWords(int depth, long[] into) {
        if (depth == shared) {
            words().get(into, 0, rows);
        } else {
            Arrays.fill(into, 0, rows, RadixSort.wordAt(slab, firstKey + depth));
        }
    }

    Digit.Bounds boundsAt(int depth) {
        return depth == shared ? bounds : Digit.Bounds.of(new long[] {RadixSort.wordAt(slab, firstKey + depth)}, 0, 1);
    }

    private LongBuffer words() {
        return index(0).asLongBuffer();
    }

    IntBuffer starts() {
        return index(rows * Long.BYTES).asIntBuffer();
    }

    private ByteBuffer index(int from) {
        return ByteBuffer.wrap(slab).position(offset + length + from).order(ByteOrder.nativeOrder());
    }

    long memory() {
        return 128 + length + wasted + (long) rows * (INDEX_BYTES_PER_ROW + SORT_BYTES_PER_ROW);
    }
}
