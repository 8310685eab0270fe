package dev.tributary.data;

import dev.tributary.diagnostic.Position;
import java.util.ArrayList;
import java.util.List;

/**
 * The files, tables and groupings that the rows of one data flow come from, numbered so that one long, a mark, says
 * where a row began. The mark 0 says nothing. Safe for any thread.
 *
 * <pre>the number of an entry | how many bits the column takes | the line | the column</pre>
 */
public final class OriginTable {
    private static final int PLACE_BITS = 39;
    private static final int WIDTH_BITS = 5;
    private static final int MOST_ENTRIES = (1 << (Long.SIZE - PLACE_BITS - WIDTH_BITS)) - 1;

    private final List<Entry> entries = new ArrayList<>();

    /** It is kept until the flow ends, so it must not hold rows. */
    public interface Entry {
        /** Continues "The row is from". {@code row} is that row as it is now, with the columns of {@code schema}. */
        String describe(long line, long column, Schema schema, Batch row);
    }

    /** Returns the entry's part of a mark, to which a {@link #place} may be added. */
    public synchronized long add(Entry entry) {
        if (entries.size() == MOST_ENTRIES) {
            return 0;
        }
        entries.add(entry);
        return (long) entries.size() << (PLACE_BITS + WIDTH_BITS);
    }

    /** A {@link Position}'s part of a mark. A column that has no room beside its line becomes the first. */
    public static long place(long line, long column) {
        int width = Long.SIZE - Long.numberOfLeadingZeros(column - 1);
        boolean fits = width < 1 << WIDTH_BITS && line >>> (PLACE_BITS - width) == 0;
        return fits ? (long) width << PLACE_BITS | line << width | (column - 1) : line;
    }

    /** Empty for a mark that says nothing. */
    synchronized String describe(long mark, Schema schema, Batch row) {
        int entry = (int) (mark >>> (PLACE_BITS + WIDTH_BITS));
        int width = (int) (mark >>> PLACE_BITS) & ((1 << WIDTH_BITS) - 1);
        long place = mark & ((1L << PLACE_BITS) - 1);
        return entry == 0
                ? ""
                : entries.get(entry - 1).describe(place >>> width, (place & ((1L << width) - 1)) + 1, schema, row);
    }
}
