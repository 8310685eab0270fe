package dev.tributary.component.csv;

import dev.tributary.component.text.Block;
import dev.tributary.data.Words;

/**
 * The places of the delimiters, quotes and line ends in a block, and of a few other control characters. It looks at 64
 * bytes at a time, so that finding one field never waits for the one before.
 */
final class Marks {
    private static final int CHUNK = 64;
    private static final long LOW_BITS = ~Words.HIGH_BITS;
    private static final long PAST_LINE_ENDS = Words.repeat((byte) (0x7F - '\r'));
    /** Multiplying by this gathers the highest bit of each byte in the top byte. */
    private static final long GATHER = 0x0002040810204081L;

    /** The places from {@link #next} up to {@link #count} have been found and not yet used. */
    final int[] places;

    int next;
    int count;

    private final byte[] text;
    private final int limit;
    private final long delimiters;
    private final long quotes;
    private int scanned;

    /** {@code room} is the most places that a row may have. Both bytes are ASCII. */
    Marks(Block block, byte delimiter, byte quote, int room) {
        text = block.bytes();
        limit = block.length();
        delimiters = Words.repeat(delimiter);
        quotes = Words.repeat(quote);
        places = new int[room + 2 * CHUNK];
    }

    void skipTo(int position) {
        while (next < count && places[next] < position) {
            next++;
        }
        scanned = Math.max(scanned, position);
    }

    /** Finds about this many more places, or as many as are unused. Returns false if there are none or there is no room. */
    boolean findMore(int wanted) {
        int before = count - next;
        int enough = Math.min(places.length - 2 * CHUNK, before + Math.max(wanted, before));
        System.arraycopy(places, next, places, 0, before);
        int found = before;
        int at = scanned;
        for (; at < limit && found < enough; at += CHUNK) {
            found = note(at + CHUNK <= limit ? inChunk(at) : inRest(at), at, found);
        }
        scanned = at;
        next = 0;
        count = found;
        return found > before;
    }

    /** Writing a few places too many is cheaper than a branch for each. */
    private int note(long bits, int chunk, int from) {
        long left = bits;
        int at = from;
        do {
            for (int step = 0; step < 5; step++) {
                places[at + step] = chunk + Long.numberOfTrailingZeros(left);
                left &= left - 1;
            }
            at += 5;
        } while (left != 0);
        return from + Long.bitCount(bits);
    }

    private long inChunk(int chunk) {
        long bits = 0;
        for (int at = 0; at < CHUNK; at += Long.BYTES) {
            bits |= inWord(Words.get(text, chunk + at)) << at;
        }
        return bits;
    }

    private long inRest(int chunk) {
        long bits = 0;
        for (int at = 0; chunk + at < limit; at += Long.BYTES) {
            bits |= inWord(Words.get(text, chunk + at)) << at;
        }
        return bits & ((1L << (limit - chunk)) - 1);
    }

    private long inWord(long word) {
        long low = word & LOW_BITS;
        long others = ((low ^ delimiters) + LOW_BITS) & ((low ^ quotes) + LOW_BITS) & (low + PAST_LINE_ENDS);
        return ((~(others | word) & Words.HIGH_BITS) * GATHER) >>> 56;
    }
}
