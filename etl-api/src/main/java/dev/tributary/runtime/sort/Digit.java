package dev.tributary.runtime.sort;

/**
 * One pass of a radix sort: maps words to buckets, in order. The least word of all, which is how NULL begins, has a
 * bucket to itself, so that a few NULLs do not squeeze every value into one.
 */
record Digit(long least, int shift, int buckets, boolean isConstant) {
    private static final long NULL_WORD = Long.MIN_VALUE;

    /** {@code least} passes over {@link #NULL_WORD}. */
    record Bounds(long least, long greatest, boolean hasNull) {
        static Bounds of(long[] words, int from, int to) {
            long belowLeast = Long.MAX_VALUE;
            long greatest = Long.MIN_VALUE;
            boolean hasNull = false;
            for (int at = from; at < to; at++) {
                // One below NULL_WORD wraps round to the greatest long.
                belowLeast = Math.min(belowLeast, words[at] - 1);
                greatest = Math.max(greatest, words[at]);
                hasNull |= words[at] == NULL_WORD;
            }
            return new Bounds(belowLeast + 1, greatest, hasNull);
        }

        Bounds with(Bounds other) {
            return new Bounds(
                    Math.min(least - 1, other.least - 1) + 1,
                    Math.max(greatest, other.greatest),
                    hasNull || other.hasNull);
        }
    }

    static Digit of(Bounds bounds, int entries) {
        long span = bounds.greatest - bounds.least;
        int bits = Math.min(RadixSort.MOST_DIGIT_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(entries));
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(span) - bits);
        boolean isConstant = span == 0 && (!bounds.hasNull || bounds.greatest == NULL_WORD);
        return new Digit(bounds.least, shift, (int) (span >>> shift) + 2, isConstant);
    }

    /** Whether all the words in a bucket are equal. */
    boolean isExact() {
        return shift == 0;
    }

    int bucket(long word) {
        return word == NULL_WORD ? 0 : (int) ((word - least) >>> shift) + 1;
    }

    void count(long[] words, int size, int[] counts) {
        for (int at = 0; at < size; at++) {
            counts[bucket(words[at])]++;
        }
    }

    void toStarts(int[] counts, int first) {
        for (int bucket = 0, start = first; bucket < buckets; bucket++) {
            int count = counts[bucket];
            counts[bucket] = start;
            start += count;
        }
    }

    /** Moves each entry to its bucket's cursor, and the cursor on. */
    void scatter(long[] words, long[] references, int size, int[] cursors, long[] toWords, long[] toReferences) {
        for (int at = 0; at < size; at++) {
            int to = cursors[bucket(words[at])]++;
            toWords[to] = words[at];
            toReferences[to] = references[at];
        }
    }
}
