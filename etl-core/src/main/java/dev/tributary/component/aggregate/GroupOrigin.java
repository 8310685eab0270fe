package dev.tributary.component.aggregate;

import dev.tributary.data.Batch;
import dev.tributary.data.Column;
import dev.tributary.data.OriginTable;
import dev.tributary.data.Origins;
import dev.tributary.data.Schema;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.runtime.OperatorContext;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The origin of rows that each stand for a group. A group is named by those of its keys that its row still has. */
public final class GroupOrigin implements OriginTable.Entry {
    private final OperatorContext context;
    private final String grouping;
    private final List<Column> keys;
    private long mark;

    /** {@code keys} are the very columns of the output; {@code grouping} is like "an aggregate". */
    public GroupOrigin(OperatorContext context, String grouping, List<Column> keys) {
        this.context = context;
        this.grouping = grouping;
        this.keys = keys;
    }

    public Batch mark(Batch groups) {
        OriginTable table = context.originTable();
        if (table == null) {
            return groups;
        }
        mark = mark == 0 ? table.add(this) : mark;
        long[] marks = new long[groups.size()];
        Arrays.fill(marks, mark);
        return groups.with(Origins.of(table, marks));
    }

    @Override
    public String describe(long line, long column, Schema schema, Batch row) {
        int[] left = IntStream.range(0, Math.min(schema.size(), row.width()))
                .filter(at -> isKey(schema.column(at), Collections.newSetFromMap(new IdentityHashMap<>())))
                .toArray();
        return left.length == 0 ? grouping : grouping + "'s group with " + TextFormatter.describe(schema, left, row, 0);
    }

    /** Whether the column is a copy of a key, under whatever name. */
    @SuppressWarnings("ReferenceEquality")
    private boolean isKey(Column column, Set<Column> seen) {
        return keys.stream().anyMatch(key -> key == column)
                || (seen.add(column)
                        && column.formula() == null
                        && column.parents().stream().anyMatch(parent -> isKey(parent, seen)));
    }
}
