package dev.tributary.runtime.sort;

/** A row's slab, offset and length in one long. With the length at hand, fetching a row never waits to learn it. */
final class RowReference {
    private static final int BITS = 25;

    /** The longest page, and so the greatest offset and length. */
    static final int LONGEST = (1 << BITS) - 1;

    static final int MOST_SLABS = 1 << (Long.SIZE - 2 * BITS);

    private RowReference() {}

    static long of(int slab, int offset, int length) {
        return ((long) slab << BITS | offset) << BITS | length;
    }

    static int slab(long reference) {
        return (int) (reference >>> (2 * BITS));
    }

    static int offset(long reference) {
        return (int) (reference >>> BITS) & LONGEST;
    }

    static int length(long reference) {
        return (int) reference & LONGEST;
    }
}
