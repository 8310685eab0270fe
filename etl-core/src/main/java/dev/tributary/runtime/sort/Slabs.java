package dev.tributary.runtime.sort;

import dev.tributary.data.Words;
import dev.tributary.runtime.Limits;

/**
 * Hands out room for pages in ever larger arrays. G1 never copies an array of several megabytes, whereas it copies
 * small ones from one young collection to the next, and then grows the heap because collecting took so long.
 */
final class Slabs {
    /** So that an array with its header fills whole regions. */
    private static final int HEADER = 64;

    private static final int LARGEST = 16 << 20;

    private final int largest;
    private int nextSize;
    private byte[] slab = new byte[0];
    private int used;

    @SuppressWarnings("ArrayRecordComponent")
    record Room(byte[] slab, int offset) {}

    /** The unused end of a slab is outside the budget, so slabs are small beside it. */
    Slabs(Limits limits) {
        nextSize = Integer.highestOneBit(limits.batchBytes());
        largest = (int) Math.max(nextSize, Long.highestOneBit(Math.min(LARGEST, limits.memory() / 32)));
    }

    /** Safe for any thread. The room has {@link Words#PADDING} bytes more. */
    synchronized Room take(int length) {
        int padded = length + Words.PADDING;
        if (padded > slab.length - used) {
            if (padded > largest / 8) {
                return new Room(new byte[padded], 0);
            }
            slab = new byte[Math.max(padded, nextSize - HEADER)];
            used = 0;
            nextSize = Math.min(largest, 4 * nextSize);
        }
        used += padded;
        return new Room(slab, used - padded);
    }

    synchronized void release() {
        slab = new byte[0];
        used = 0;
    }
}
