package dev.tributary.state.cursor;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.runtime.MemoryBudget;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.spill.SpillFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/**
 * A multiset of 128-bit hashes, with open addressing. A large one lies in a mapped temporary file, which the system pages
 * in and out, so that rows are looked up in the order in which they come however many there are.
 */
final class HashCounts implements AutoCloseable {
    /** A hash's two halves, and one more than its count; that is 0 in a free slot. */
    private static final int WORDS = 3;

    private static final int SLOT_BYTES = WORDS * Long.BYTES;
    private static final int PAGE_SLOTS = 1 << 24;

    private final long slots;
    private final LongBuffer[] pages;
    private final MemoryBudget.Reservation held;

    /** With room for so many. */
    HashCounts(long hashes, Resources resources) {
        slots = hashes + hashes / 3 + 1;
        pages = new LongBuffer[(int) (slots / PAGE_SLOTS) + 1];
        held = resources.memory().fixed();
        if (pages.length == 1 && slots * SLOT_BYTES <= resources.limits().memory() / 8) {
            held.reserve(slots * SLOT_BYTES);
            pages[0] = LongBuffer.allocate((int) slots * WORDS);
        } else {
            map(resources.limits().tempDirectory());
        }
    }

    private void map(Path folder) {
        try (FileChannel file = SpillFile.openNameless(folder)) {
            // A full disk is an exception here, but would be a crash within the mapping.
            ByteBuffer zeros = ByteBuffer.allocate(1 << 16);
            while (file.position() < slots * SLOT_BYTES) {
                file.write(zeros.clear());
            }
            for (int page = 0; page < pages.length; page++) {
                long first = (long) page * PAGE_SLOTS;
                long bytes = Math.min(PAGE_SLOTS, slots - first) * SLOT_BYTES;
                pages[page] = file.map(FileChannel.MapMode.READ_WRITE, first * SLOT_BYTES, bytes)
                        .order(ByteOrder.nativeOrder())
                        .asLongBuffer();
            }
        } catch (IOException failure) {
            throw RunFailure.cannot("spill the rows that a cursor remembers to " + folder, failure);
        }
    }

    void add(long first, long second) {
        change(first, second, 1);
    }

    /** Takes one out; false if none is left. */
    boolean remove(long first, long second) {
        return change(first, second, -1);
    }

    private boolean change(long first, long second, int by) {
        for (long slot = Math.floorMod(first, slots); ; slot = slot + 1 == slots ? 0 : slot + 1) {
            LongBuffer page = pages[(int) (slot / PAGE_SLOTS)];
            int at = (int) (slot % PAGE_SLOTS) * WORDS;
            long mark = page.get(at + 2);
            if (mark == 0 || (page.get(at) == first && page.get(at + 1) == second)) {
                long count = Math.max(0, mark - 1) + by;
                if (count >= 0) {
                    page.put(at, first).put(at + 1, second).put(at + 2, count + 1);
                }
                return count >= 0;
            }
        }
    }

    @Override
    public void close() {
        held.close();
    }
}
