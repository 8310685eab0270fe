package dev.tributary.diagnostic;

/**
 * The most text in a row or a value. Reading one takes a few copies of it, so in a small heap the limit is lower: a
 * row that never ends is then refused by its place and cause, before the heap is full.
 */
public final class RowLimit {
    private static final int MOST_MEGABYTES = 16;
    private static final int SHARE_OF_HEAP = 8;
    private static final int MEGABYTES =
            (int) Math.min(MOST_MEGABYTES, (Runtime.getRuntime().maxMemory() - 1) / (SHARE_OF_HEAP << 20) + 1);

    public static final int BYTES = MEGABYTES << 20;

    private RowLimit() {}

    /** Continues "longer than". */
    public static String described() {
        return "the limit of " + MEGABYTES + " MB"
                + (MEGABYTES < MOST_MEGABYTES
                        ? " (" + MOST_MEGABYTES + " MB from -Xmx" + MOST_MEGABYTES * SHARE_OF_HEAP + "m up)"
                        : "");
    }
}
