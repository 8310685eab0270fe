package dev.tributary.component.aggregate.group;

import dev.tributary.data.Batch;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.diagnostic.BadValue;
import java.util.Collections;
import java.util.List;

/**
 * Works out one measure for many groups. What it has so far can be taken out as a partial total and merged back in,
 * and the result never depends on where the rows were cut.
 */
abstract class Accumulator {
    final States states;
    private final int offset;
    private final int wordCount;

    Accumulator(States states, int wordCount) {
        this.states = states;
        this.wordCount = wordCount;
        offset = states.claim(wordCount);
    }

    /** Adds the value of each row in a range to its group. */
    abstract void add(int[] groups, Vector values, int from, int to);

    /** Adds partial totals, which begin at the column {@code first}. */
    abstract void merge(int[] groups, Batch partials, int first);

    abstract void appendResult(int group, VectorBuilder to) throws BadValue;

    List<Type> partialTypes() {
        return Collections.nCopies(wordCount, Type.INT64);
    }

    /** Adds a column for each of {@link #partialTypes}. */
    void partials(int[] groups, List<Vector> columns) {
        for (int word = 0; word < wordCount; word++) {
            long[] values = new long[groups.length];
            for (int row = 0; row < groups.length; row++) {
                values[row] = states.words[at(groups[row]) + word];
            }
            columns.add(new Vector(values.length, values, null));
        }
    }

    /** The partial totals of rows that are each the only one of a new group. */
    void partialsOfEach(int[] ownGroups, Vector values, List<Vector> columns) {
        add(ownGroups, values, 0, ownGroups.length);
        partials(ownGroups, columns);
    }

    /** The memory that it holds beside its words. */
    long extraBytes() {
        return 0;
    }

    /** Where a group's first word is. */
    final int at(int group) {
        return group * states.stride + offset;
    }
}
