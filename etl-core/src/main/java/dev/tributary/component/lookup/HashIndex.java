package dev.tributary.component.lookup;

import dev.tributary.data.Batch;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import dev.tributary.data.key.Keys;
import dev.tributary.runtime.spill.RowBlock;
import dev.tributary.runtime.spill.RowLayout;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/**
 * Entries in memory, as packed rows under a hash index of their keys. The entries of one key must be added together, in
 * the order of their moments. While nothing is being added, any thread may probe.
 */
final class HashIndex {
    /** The index has two slots for each entry, in one array. */
    static final int MOST_ENTRIES = 1 << 28;

    /** What the index takes for each entry, allowing for arrays that have just grown. */
    private static final int INDEX_BYTES = 48;

    private final EntryKeys entryKeys;
    private final List<Type> types;
    private final Deque<RowBlock> blocks = new ArrayDeque<>();

    /** Chosen again to suit the first entries. */
    private RowLayout layout;

    /** The blocks' bytes. The first is one row of NULLs, which a probe finds if nothing else. */
    private byte[][] pages = new byte[16][];

    /** For each entry, its page in the high half and its offset in the low half. */
    private long[] addresses = new long[16];

    /** In a lookup by date: at the first entry of each key, how many more it has. */
    private int[] later = new int[16];

    /** A key's hash in the high half, and the number of its first entry in the low half. Zero is a free slot. */
    private long[] slots = new long[32];

    private int entries = 1;
    private int keyCount;
    private int firstOfLastKey;
    private boolean repeatedKey;

    HashIndex(LookupPlan plan) {
        entryKeys = plan.entryKeys;
        types = plan.entryTypes();
        layout = new RowLayout(types);
        pages[0] =
                layout.pack(LookupPlan.misses(Vector.allNull(1), types.size())).bytes();
    }

    int size() {
        return entries - 1;
    }

    /** Returns about what they take in memory. */
    long add(Batch more) {
        if (blocks.isEmpty()) {
            layout = RowLayout.like(more, types);
            pages[0] = layout.pack(LookupPlan.misses(Vector.allNull(1), types.size()))
                    .bytes();
        }
        RowBlock block = layout.pack(more);
        blocks.add(block);
        makeRoom(block.rows());
        pages[blocks.size()] = block.bytes();
        Vector keys = more.column(LookupPlan.KEY);
        for (int row = 0, offset = 0; row < block.rows(); row++) {
            addresses[entries] = (long) blocks.size() << 32 | offset;
            if (entryKeys.isDated() && firstOfLastKey > 0 && hasKey(addresses[firstOfLastKey], keys, row)) {
                later[firstOfLastKey]++;
            } else {
                addKey(keys, row);
            }
            entries++;
            offset += layout.rowLength(block.bytes(), offset);
        }
        return block.bytes().length + (long) INDEX_BYTES * block.rows();
    }

    private void addKey(Vector keys, int row) {
        int hash = hash(keys, row);
        if (findKey(keys, row, hash) != 0) {
            repeatedKey = true;
        } else {
            insert((long) hash << 32 | entries);
            firstOfLastKey = entries;
            keyCount++;
        }
    }

    /** Whether a key was added a second time, which leaves the index fit only to be drained. */
    boolean hasRepeatedKey() {
        return repeatedKey;
    }

    /** Gives up the entries, in order, and lets go of each as it does. Nothing may be added or found afterwards. */
    void drainTo(Consumer<Batch> consumer) {
        pages = new byte[0][];
        addresses = new long[0];
        slots = addresses;
        while (!blocks.isEmpty()) {
            consumer.accept(layout.unpack(blocks.remove()));
        }
    }

    boolean knowsKey(Vector keys, int row) {
        return findKey(keys, row, hash(keys, row)) != 0;
    }

    /** Finds the entry for each key. Each step is a loop of its own, so that its cache misses overlap. */
    Found find(Vector keys) {
        int[] hashes = hashAll(keys);
        long[] found = homeSlots(hashes);
        guess(hashes, found);
        confirm(keys, hashes, found, firstWordsAt(found));
        return new Found(layout, pages, found, 0);
    }

    private int[] hashAll(Vector keys) {
        int[] hashes = new int[keys.size()];
        for (int row = 0; row < hashes.length; row++) {
            hashes[row] = hash(keys, row);
        }
        return hashes;
    }

    private long[] homeSlots(int[] hashes) {
        long[] found = new long[hashes.length];
        for (int row = 0; row < found.length; row++) {
            found[row] = slots[hashes[row] & (slots.length - 1)];
        }
        return found;
    }

    /** Turns each home slot into the address of the first entry with that hash. */
    private void guess(int[] hashes, long[] found) {
        int mask = slots.length - 1;
        for (int row = 0; row < found.length; row++) {
            long slot = found[row];
            for (int at = hashes[row] & mask; slot != 0 && (int) (slot >>> 32) != hashes[row]; slot = slots[at]) {
                at = (at + 1) & mask;
            }
            found[row] = addresses[(int) slot];
        }
    }

    private long[] firstWordsAt(long[] found) {
        long[] words = new long[found.length];
        for (int row = 0; row < words.length; row++) {
            words[row] = Words.get(pages[(int) (found[row] >>> 32)], keyOffset(found[row]));
        }
        return words;
    }

    /** No key is the start of another, so one word settles a key that has no more. */
    private void confirm(Vector keys, int[] hashes, long[] found, long[] firstWords) {
        for (int row = 0; row < found.length; row++) {
            boolean settled = found[row] == 0
                    || (keys.length(row) == Long.BYTES && firstWords[row] == Words.get(keys.bytes(), keys.start(row)));
            if (!settled && (entryKeys.isDated() || !hasKey(found[row], keys, row))) {
                int first = findKey(keys, row, hashes[row]);
                found[row] = addresses[first != 0 && entryKeys.isDated() ? findMoment(first, keys, row) : first];
            }
        }
    }

    /** The first entry with the row's key, or 0. */
    private int findKey(Vector keys, int row, int hash) {
        int mask = slots.length - 1;
        for (int at = hash & mask; slots[at] != 0; at = (at + 1) & mask) {
            if ((int) (slots[at] >>> 32) == hash && hasKey(addresses[(int) slots[at]], keys, row)) {
                return (int) slots[at];
            }
        }
        return 0;
    }

    /** The key's last entry that is not after the row's moment, or 0. */
    private int findMoment(int first, Vector keys, int row) {
        int low = first;
        for (int high = first + later[first]; low <= high; ) {
            int middle = (low + high) >>> 1;
            byte[] page = pages[(int) (addresses[middle] >>> 32)];
            if (Keys.compare(keys.bytes(), keys.start(row), keys.length(row), page, keyOffset(addresses[middle]))
                    >= 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return low == first ? 0 : low - 1;
    }

    private boolean hasKey(long address, Vector keys, int row) {
        return entryKeys.sameKey(keys, row, pages[(int) (address >>> 32)], keyOffset(address));
    }

    private int keyOffset(long address) {
        return (int) address + layout.firstBytesOffset();
    }

    private int hash(Vector keys, int row) {
        return (int) (Keys.hash(keys.bytes(), keys.start(row), entryKeys.keyLength(keys, row)) >>> 32);
    }

    private void insert(long slot) {
        int mask = slots.length - 1;
        int at = (int) (slot >>> 32) & mask;
        while (slots[at] != 0) {
            at = (at + 1) & mask;
        }
        slots[at] = slot;
    }

    private void makeRoom(int more) {
        if (blocks.size() == pages.length) {
            pages = Arrays.copyOf(pages, 2 * pages.length);
        }
        int needed = entries + more;
        if (needed > addresses.length) {
            addresses = Arrays.copyOf(addresses, needed + needed / 2);
            later = entryKeys.isDated() ? Arrays.copyOf(later, addresses.length) : later;
        }
        if (2 * (keyCount + more) > slots.length) {
            long[] old = slots;
            slots = new long[4 * Integer.highestOneBit(keyCount + more)];
            for (long slot : old) {
                if (slot != 0) {
                    insert(slot);
                }
            }
        }
    }

    /**
     * The entries for the rows of a batch from {@code from} on, still in their pages. They are copied out, so that no
     * later component keeps the index alive, and in pieces, since thousands of rows may all match one huge entry.
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Found(RowLayout layout, byte[][] pages, long[] addresses, int from) {
        /** At least one, and otherwise no more than fit in {@code mostBytes}. */
        Batch first(long mostBytes) {
            int[] lengths = new int[addresses.length - from];
            int count = 0;
            int total = 0;
            while (count < lengths.length && total < mostBytes) {
                long address = addresses[from + count];
                lengths[count] = layout.rowLength(pages[(int) (address >>> 32)], (int) address);
                total += lengths[count++];
            }
            return layout.unpack(copy(lengths, RowBlock.allocate(total, count)));
        }

        private RowBlock copy(int[] lengths, RowBlock block) {
            for (int row = 0, at = 0; row < block.rows(); at += lengths[row++]) {
                long address = addresses[from + row];
                System.arraycopy(pages[(int) (address >>> 32)], (int) address, block.bytes(), at, lengths[row]);
            }
            return block;
        }

        Found from(int row) {
            return new Found(layout, pages, addresses, row);
        }
    }
}
