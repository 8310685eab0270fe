package dev.tributary.component.lookup;

import dev.tributary.data.Batch;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import dev.tributary.data.key.Keys;
import dev.tributary.runtime.spill.RowBlock;
import dev.tributary.runtime.spill.RowLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Answers in memory, as packed rows under a hash index of their keys. The answers of one key must be added together, in
 * the order of their moments. While nothing is being added, any thread may probe.
 */
final class AnswerTable {
    /** What the index takes for each answer, allowing for arrays that have just grown. */
    private static final int INDEX_BYTES = 48;

    /** The index has two slots for each answer, in one array. */
    static final int MOST_ANSWERS = 1 << 28;

    private final Places places;
    private final RowLayout layout;
    private final int placeOffset;
    private final List<RowBlock> blocks = new ArrayList<>();

    /** The blocks' bytes. The first is one row of NULLs, which answers a question that nothing else does. */
    private byte[][] pages = new byte[16][];

    /** For each answer, its page in the high half and its offset in the low half. */
    private long[] addresses = new long[16];

    /** In a lookup by date: at the first answer of each key, how many more it has. */
    private int[] later;

    /** A key's hash in the high half, and the number of its first answer in the low half. Zero is a free slot. */
    private long[] slots = new long[32];

    private int answers = 1;
    private int keys;
    private int firstOfLastKey;
    private boolean repeatedKey;

    AnswerTable(LookupPlan plan, RowLayout layout) {
        places = plan.places;
        this.layout = layout;
        placeOffset = layout.firstBytesOffset();
        later = new int[places.isDated() ? addresses.length : 0];
        Vector[] nulls = new Vector[plan.answerTypes().size()];
        Arrays.fill(nulls, Vector.allNull(1));
        pages[0] = layout.pack(new Batch(1, nulls)).bytes();
    }

    /** About what adding these answers costs. */
    static long memoryFor(RowBlock block) {
        return block.bytes().length + (long) INDEX_BYTES * block.rows();
    }

    int size() {
        return answers - 1;
    }

    List<RowBlock> blocks() {
        return blocks;
    }

    /** {@code block} holds the answers packed, and {@code placesOfBlock} their places. */
    void add(RowBlock block, Vector placesOfBlock) {
        blocks.add(block);
        makeRoom(block.rows());
        pages[blocks.size()] = block.bytes();
        for (int row = 0, offset = 0; row < block.rows(); row++) {
            addresses[answers] = (long) blocks.size() << 32 | offset;
            if (places.isDated() && firstOfLastKey > 0 && hasKey(firstOfLastKey, placesOfBlock, row)) {
                later[firstOfLastKey]++;
            } else {
                addKey(placesOfBlock, row);
            }
            answers++;
            offset += layout.rowLength(block.bytes(), offset);
        }
    }

    private void addKey(Vector placesOfBlock, int row) {
        int hash = hash(placesOfBlock, row);
        if (findKey(placesOfBlock, row, hash) != 0) {
            repeatedKey = true;
        } else {
            insert((long) hash << 32 | answers);
            firstOfLastKey = answers;
            keys++;
        }
    }

    /** Whether a key was added a second time, which leaves the table fit only for taking its blocks. */
    boolean hasRepeatedKey() {
        return repeatedKey;
    }

    boolean knowsKey(Vector questions, int row) {
        return findKey(questions, row, hash(questions, row)) != 0;
    }

    /** Where the answer to each question is. Each step is a loop of its own, so that its cache misses overlap. */
    FoundAnswers find(Vector questions) {
        int[] hashes = hashAll(questions);
        long[] found = homeSlots(hashes);
        guess(hashes, found);
        confirm(questions, hashes, found, firstWordsAt(found));
        return new FoundAnswers(layout, pages, found);
    }

    private int[] hashAll(Vector questions) {
        int[] hashes = new int[questions.size()];
        for (int row = 0; row < hashes.length; row++) {
            hashes[row] = hash(questions, row);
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

    /** Turns each home slot into the address of the first answer with that hash. */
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
            words[row] = Words.get(pages[(int) (found[row] >>> 32)], (int) found[row] + placeOffset);
        }
        return words;
    }

    /** No key is the start of another, so one word settles a question that has no more. */
    private void confirm(Vector questions, int[] hashes, long[] found, long[] firstWords) {
        for (int row = 0; row < found.length; row++) {
            boolean settled = found[row] == 0
                    || (questions.length(row) == Long.BYTES
                            && firstWords[row] == Words.get(questions.bytes(), questions.start(row)));
            if (!settled) {
                found[row] = confirm(questions, row, hashes[row], found[row]);
            }
        }
    }

    private long confirm(Vector questions, int row, int hash, long guess) {
        if (!places.isDated() && hasKeyAt(guess, questions, row)) {
            return guess;
        }
        int first = findKey(questions, row, hash);
        return addresses[first != 0 && places.isDated() ? findMoment(first, questions, row) : first];
    }

    /** The first answer with the row's key, or 0. */
    private int findKey(Vector questions, int row, int hash) {
        int mask = slots.length - 1;
        for (int at = hash & mask; slots[at] != 0; at = (at + 1) & mask) {
            if ((int) (slots[at] >>> 32) == hash && hasKey((int) slots[at], questions, row)) {
                return (int) slots[at];
            }
        }
        return 0;
    }

    /** The key's last answer that is not after the question, or 0. */
    private int findMoment(int first, Vector questions, int row) {
        int found = 0;
        for (int low = first, high = first + later[first]; low <= high; ) {
            int middle = (low + high) >>> 1;
            long address = addresses[middle];
            if (Keys.compare(
                            questions.bytes(),
                            questions.start(row),
                            questions.length(row),
                            pages[(int) (address >>> 32)],
                            (int) address + placeOffset)
                    >= 0) {
                found = middle;
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return found;
    }

    private boolean hasKey(int answer, Vector others, int row) {
        return hasKeyAt(addresses[answer], others, row);
    }

    private boolean hasKeyAt(long address, Vector others, int row) {
        return places.sameKey(others, row, pages[(int) (address >>> 32)], (int) address + placeOffset);
    }

    private int hash(Vector others, int row) {
        return (int) (Keys.hash(others.bytes(), others.start(row), places.keyLength(others.length(row))) >>> 32);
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
        int needed = answers + more;
        if (needed > addresses.length) {
            addresses = Arrays.copyOf(addresses, needed + needed / 2);
            later = places.isDated() ? Arrays.copyOf(later, addresses.length) : later;
        }
        if (2 * (keys + more) > slots.length) {
            long[] old = slots;
            slots = new long[4 * Integer.highestOneBit(keys + more)];
            for (long slot : old) {
                if (slot != 0) {
                    insert(slot);
                }
            }
        }
    }
}
