package dev.tributary.runtime.sort;

import dev.tributary.data.Words;
import dev.tributary.runtime.Limits;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Hands out room for pages in ever larger arrays. G1 never copies an array of several megabytes, whereas it copies
 * small ones from one young collection to the next, and then grows the heap because collecting took so long.
 */
final class Slabs {
    /** So that an array with its header fills whole regions. */
    private static final int HEADER = 64;

    private static final int LARGEST = RowReference.LONGEST + 1;
    /** G1 treats arrays of this size specially in a heap of up to 16 GB. */
    private static final int LARGE = 4 << 20;

    /** In a small heap, G1 gives an array of half this size or more whole regions of this size. */
    private static final int REGION = 1 << 20;

    private final int smallest;
    private final int largest;
    private final AtomicLong allocated = new AtomicLong();
    /** The free ends of slabs. There may be one for each thread, so that none waits while another clears a new slab. */
    private final Queue<Room> ends = new ConcurrentLinkedQueue<>();

    /** {@code wasted} is the memory that was lost to make this room. */
    @SuppressWarnings("ArrayRecordComponent")
    record Room(byte[] slab, int offset, int wasted) {}

    /** The free ends are outside the budget, so slabs are small beside it. */
    Slabs(Limits limits) {
        smallest = Integer.highestOneBit(limits.batchBytes());
        largest = (int)
                Math.max(smallest, Long.highestOneBit(Math.min(LARGEST, limits.memory() / 16 / limits.threads())));
    }

    /** Safe for any thread. The room has {@link Words#PADDING} bytes more. */
    Room take(int length) {
        int padded = length + Words.PADDING;
        Room room = ends.poll();
        if (room == null || padded > room.slab.length - room.offset) {
            if (padded > largest / 4) {
                if (room != null) {
                    ends.add(room);
                }
                int taken = padded + HEADER;
                return new Room(new byte[padded], 0, taken < REGION / 2 ? 0 : Math.floorMod(-taken, REGION));
            }
            int leftBehind = room == null ? 0 : room.slab.length - room.offset;
            room = new Room(new byte[Math.max(padded, nextSize() - HEADER)], 0, leftBehind);
            allocated.addAndGet(room.slab.length);
        }
        ends.add(new Room(room.slab, room.offset + padded, 0));
        return room;
    }

    private int nextSize() {
        long soFar = Long.highestOneBit(allocated.get());
        return (int) Math.max(smallest, Math.min(largest, Math.max(soFar / 2, Math.min(LARGE, 8 * soFar))));
    }

    void release() {
        ends.clear();
    }
}
