package dev.tributary.runtime.sort;

/** A row's page, offset and length in one long. With the length at hand, fetching a row never waits to learn it. */
final class RowReference {
    private static final int LENGTH_BITS = 26;
    private static final int OFFSET_BITS = 19;

    static final int LONGEST_ROW = (1 << LENGTH_BITS) - 1;
    static final int LAST_OFFSET = (1 << OFFSET_BITS) - 1;
    static final int MOST_PAGES = 1 << (Long.SIZE - LENGTH_BITS - OFFSET_BITS);

    private RowReference() {}

    static long of(int page, int offset, int length) {
        return ((long) page << OFFSET_BITS | offset) << LENGTH_BITS | length;
    }

    static int page(long reference) {
        return (int) (reference >>> (LENGTH_BITS + OFFSET_BITS));
    }

    static int offset(long reference) {
        return (int) (reference >>> LENGTH_BITS) & LAST_OFFSET;
    }

    static int length(long reference) {
        return (int) reference & LONGEST_ROW;
    }
}
