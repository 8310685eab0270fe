package dev.tributary.component.lookup;

import dev.tributary.component.lookup.Lookup.Duplicates;
import dev.tributary.data.Batch;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** The versions of one key that have begun, without those that can never be the match. */
final class Candidates {
    private final Duplicates duplicates;
    private final int columns;

    /** For {@code first} and {@code last}: the preferred version comes first. */
    private final PriorityQueue<Version> ranked = new PriorityQueue<>(this::compare);

    /** For {@code fail}: the version that lasts longest, and the longest-lasting one that differs from it. */
    private @Nullable Version longest;

    private @Nullable Version rival;

    /**
     * A row of the sorted reference: its key, and then its added columns.
     *
     * @param last the last moment at which it is valid
     * @param number its position in the reference
     */
    record Version(Batch batch, int row, long last, long number) {
        Vector keys() {
            return batch.column(0);
        }

        Vector added(int column) {
            return batch.column(1 + column);
        }

        /** The first of the added columns in which the two differ, or -1. */
        int firstDifference(Version other, int columns) {
            for (int column = 0; column < columns; column++) {
                Vector mine = added(column);
                Vector theirs = other.added(column);
                boolean same = mine.isNull(row) == theirs.isNull(other.row)
                        && (mine.holdsBytes()
                                ? Words.compare(
                                                mine.bytes(),
                                                mine.getLong(row),
                                                theirs.bytes(),
                                                theirs.getLong(other.row))
                                        == 0
                                : mine.getLong(row) == theirs.getLong(other.row));
                if (!same) {
                    return column;
                }
            }
            return -1;
        }
    }

    Candidates(Duplicates duplicates, int columns) {
        this.duplicates = duplicates;
        this.columns = columns;
    }

    void add(Version version) {
        if (duplicates != Duplicates.FAIL) {
            rank(version);
        } else if (longest == null) {
            longest = version;
        } else {
            boolean differs = version.firstDifference(longest, columns) >= 0;
            if (version.last() > longest.last()) {
                rival = differs ? longest : rival;
                longest = version;
            } else if (differs && (rival == null || version.last() > rival.last())) {
                rival = version;
            }
        }
    }

    /** The version that matches at a moment, which must be no earlier than the one asked about before. */
    @Nullable
    Version bestAt(long moment) {
        while (!ranked.isEmpty() && ranked.element().last() < moment) {
            ranked.remove();
        }
        rival = rival == null || rival.last() < moment ? null : rival;
        longest = longest == null || longest.last() < moment ? null : longest;
        return duplicates == Duplicates.FAIL ? longest : ranked.peek();
    }

    /** A version that conflicts with the last {@link #bestAt}, and ends no later. */
    @Nullable
    Version rival() {
        return rival;
    }

    void clear() {
        ranked.clear();
        longest = null;
        rival = null;
    }

    private void rank(Version version) {
        while (!ranked.isEmpty() && outdoes(version, ranked.element())) {
            ranked.remove();
        }
        if (ranked.isEmpty() || !outdoes(ranked.element(), version)) {
            ranked.add(version);
        }
    }

    private boolean outdoes(Version one, Version other) {
        return compare(one, other) < 0 && one.last() >= other.last();
    }

    private int compare(Version one, Version other) {
        int order = Long.compare(one.number(), other.number());
        return duplicates == Duplicates.LAST ? -order : order;
    }
}
