package dev.tributary.jdbc.scd;

import org.jspecify.annotations.Nullable;

/** One version of a key as it should be, valid from {@code from} up to but not including {@code to}. */
final class Version {
    /** The version as the table has it; null for a new one. */
    final @Nullable SortedRow stored;

    final long from;
    long to;

    /** Where the columns that are not of type 1 come from. */
    SortedRow values;

    SortedRow type1;

    Version(@Nullable SortedRow stored, SortedRow values, long from, long to) {
        this.stored = stored;
        this.values = values;
        this.from = from;
        this.to = to;
        type1 = values;
    }
}
