package dev.tributary.component.lookup;

import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** The versions of one key that have begun, without those that can never be the answer. */
final class Candidates {
    private final Duplicates duplicates;
    private final int columns;

    /** For {@code first} and {@code last}: the preferred version comes first. */
    private final PriorityQueue<Version> ranked;

    /** For {@code fail}: the version that lasts longest, and the longest-lasting one that differs from it. */
    private @Nullable Version longest;

    private @Nullable Version rival;

    Candidates(Duplicates duplicates, int columns) {
        this.duplicates = duplicates;
        this.columns = columns;
        ranked = new PriorityQueue<>(this::compare);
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

    /** The version that answers at a moment, which must be no earlier than the one asked about before. */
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
