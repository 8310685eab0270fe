package dev.tributary.component.aggregate.fold;

import dev.tributary.data.Batch;
import dev.tributary.data.Keys;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import java.util.Arrays;

/**
 * Finds each row's group by hashing its encoded key.
 *
 * <p>A slot has a tag from the hash and a group's number. The group's first word is its key, if that is one word, or
 * else where its key is kept. A batch goes through in short passes, so that its cache misses overlap.
 */
final class GroupTable {
    private static final long MIX = 0x9E3779B97F4A7C15L;

    /** Set in the tag of a key that is longer than a word. */
    private static final int LONG_KEY = 1;

    private final States states = new States();
    private final Groups groups;
    private long[] slots = new long[2];
    private byte[] longKeys = new byte[0];
    private int longKeysEnd;

    GroupTable(Grouping grouping) {
        states.claim(1);
        groups = new Groups(grouping, states);
    }

    Groups groups() {
        return groups;
    }

    /** Roughly the memory held once it has taken these keys. */
    long bytesWith(Vector keys) {
        return groups.bytesWith(keys.size())
                + (long) slotsFor(groups.size() + keys.size()) * Long.BYTES
                + longKeys.length;
    }

    void add(Batch rows, Vector keys) {
        groups.makeRoom(rows.size());
        growSlots(slotsFor(groups.size() + rows.size()));
        int[] tags = tags(keys);
        int[] found = guess(tags);
        long[] firstWords = firstWords(found);
        for (int row = 0; row < found.length; row++) {
            if (found[row] < 0 || !isKey(firstWords[row], keys, row)) {
                found[row] = findOrOpen(tags[row], keys, rows, row);
            }
        }
        groups.add(found, rows);
    }

    private static int[] tags(Vector keys) {
        int[] tags = new int[keys.size()];
        for (int row = 0; row < tags.length; row++) {
            long hash = 0;
            for (int at = keys.start(row), end = at + keys.length(row); at < end; at += Long.BYTES) {
                hash = (hash ^ Words.getBigEndian(keys.bytes(), at)) * MIX;
                hash ^= hash >>> 32;
            }
            tags[row] = ((int) (hash * MIX >>> 32) & ~LONG_KEY) | (keys.length(row) > Long.BYTES ? LONG_KEY : 0);
        }
        return tags;
    }

    /** The group in each row's first slot if it has the row's tag, or -1. */
    private int[] guess(int[] tags) {
        int[] found = new int[tags.length];
        for (int row = 0; row < tags.length; row++) {
            long slot = slots[home(tags[row])];
            int difference = (int) (slot >>> 32) ^ tags[row];
            found[row] = ((int) slot - 1) | ((difference | -difference) >> 31);
        }
        return found;
    }

    private long[] firstWords(int[] found) {
        long[] words = new long[found.length];
        for (int row = 0; row < found.length; row++) {
            words[row] = states.words[(found[row] & ~(found[row] >> 31)) * states.stride];
        }
        return words;
    }

    private boolean isKey(long firstWord, Vector keys, int row) {
        return keys.length(row) > Long.BYTES
                ? Keys.compare(keys.bytes(), keys.start(row), keys.length(row), longKeys, (int) firstWord) == 0
                : firstWord == Words.get(keys.bytes(), keys.start(row));
    }

    private int findOrOpen(int tag, Vector keys, Batch rows, int row) {
        int at = home(tag);
        for (; slots[at] != 0; at = (at + 1) & (slots.length - 1)) {
            int group = (int) slots[at] - 1;
            if ((int) (slots[at] >>> 32) == tag && isKey(states.words[group * states.stride], keys, row)) {
                return group;
            }
        }
        int group = groups.open(rows, row);
        slots[at] = (long) tag << 32 | (group + 1);
        states.words[group * states.stride] =
                (tag & LONG_KEY) == 0 ? Words.get(keys.bytes(), keys.start(row)) : keepLongKey(keys, row);
        return group;
    }

    private int keepLongKey(Vector keys, int row) {
        int start = longKeysEnd;
        longKeysEnd += keys.length(row);
        if (longKeysEnd > longKeys.length) {
            longKeys = Arrays.copyOf(longKeys, longKeysEnd + longKeysEnd / 2);
        }
        System.arraycopy(keys.bytes(), keys.start(row), longKeys, start, keys.length(row));
        return start;
    }

    private int home(int tag) {
        return (int) (Integer.toUnsignedLong(tag) * slots.length >>> 32);
    }

    /** A power of two that leaves at least half of them free. */
    private static int slotsFor(int groups) {
        return Integer.highestOneBit(4 * groups - 1);
    }

    private void growSlots(int count) {
        if (count <= slots.length) {
            return;
        }
        long[] old = slots;
        slots = new long[count];
        for (long slot : old) {
            if (slot != 0) {
                int at = home((int) (slot >>> 32));
                while (slots[at] != 0) {
                    at = (at + 1) & (count - 1);
                }
                slots[at] = slot;
            }
        }
    }
}
