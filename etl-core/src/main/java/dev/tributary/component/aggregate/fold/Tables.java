package dev.tributary.component.aggregate.fold;

import dev.tributary.data.Batch;
import dev.tributary.runtime.Limits;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.WorkAhead;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The groups that are in memory. Many are shared out by key, one hash table for each thread, and those fold a round of
 * batches while the driver gathers the next. A dense or a small table is quick enough to fold on the driver.
 */
final class Tables implements AutoCloseable {
    /** Each table looks at every hash to find its own, so more would not pay. */
    private static final int MOST_TABLES = 8;

    private static final int BATCHES_FOR_A_TABLE = 2;

    private final List<GroupTable> tables;
    private final WorkAhead<GroupTable> folding;
    private final Limits limits;
    private long rows;
    private int tablesTaken;
    private int groupsTaken;

    private Tables(List<GroupTable> tables, Resources resources) {
        this.tables = tables;
        limits = resources.limits();
        folding = resources.workAhead();
    }

    static Tables first(Grouping grouping, Resources resources) {
        return new Tables(
                List.of(DenseTable.suits(grouping) ? new DenseTable(grouping) : new HashTable(grouping)), resources);
    }

    static Tables shared(Grouping grouping, Resources resources) {
        List<GroupTable> tables = new ArrayList<>();
        while (tables.size() < Math.min(MOST_TABLES, resources.limits().threads())) {
            tables.add(new HashTable(grouping));
        }
        return new Tables(tables, resources);
    }

    boolean shouldBeShared() {
        return tables.size() == 1 && limits.threads() > 1 && !isDense() && groupCount() > limits.batchRows();
    }

    /** If so, groups are taken in key order. */
    boolean isDense() {
        return tables.get(0) instanceof DenseTable;
    }

    int batchesInARound() {
        return tables.size() == 1 ? 1 : BATCHES_FOR_A_TABLE * tables.size();
    }

    long rowCount() {
        return rows;
    }

    long groupCount() {
        settle();
        long count = 0;
        for (GroupTable table : tables) {
            count += table.groups.size();
        }
        return count;
    }

    /** Roughly the memory held once they have taken a round; {@link Long#MAX_VALUE} if they cannot take it. */
    long bytesWith(List<Keyed> round) {
        settle();
        long bytes = 0;
        for (GroupTable table : tables) {
            bytes += table instanceof DenseTable dense
                    ? dense.bytesWith(round.get(0).rows())
                    : ((HashTable) table).bytesWith(rowsIn(round) / tables.size());
        }
        return bytes;
    }

    void add(List<Keyed> round) {
        settle();
        rows += rowsIn(round);
        if (tables.size() == 1) {
            round.forEach(tables.get(0)::add);
            return;
        }
        for (int index = 0; index < tables.size(); index++) {
            int share = index;
            folding.submit(0, () -> addShare(share, round));
        }
    }

    private GroupTable addShare(int share, List<Keyed> round) {
        GroupTable table = tables.get(share);
        for (Keyed keyed : round) {
            int[] own = new int[keyed.rows().size()];
            int count = HashTable.pick(keyed.hashes(), share, tables.size(), own);
            if (count > 0) {
                table.add(keyed.gather(own, count));
            }
        }
        return table;
    }

    /** Reads the next groups; null once all have been taken. No rows may be added afterwards. */
    @Nullable
    Batch take(BiFunction<Groups, int[], Batch> reader) {
        settle();
        while (tablesTaken < tables.size()
                && groupsTaken == tables.get(tablesTaken).groups.size()) {
            tablesTaken++;
            groupsTaken = 0;
        }
        if (tablesTaken == tables.size()) {
            return null;
        }
        GroupTable table = tables.get(tablesTaken);
        int count = Math.min(table.groups.size() - groupsTaken, limits.batchRows());
        Batch taken = reader.apply(table.groups, table.groupsAt(groupsTaken, groupsTaken + count));
        // The sort adds a key, which may be as long again.
        while (count > 1 && taken.valueBytes() > limits.batchBytes() / 2) {
            count /= 2;
            taken = taken.slice(0, count);
        }
        groupsTaken += count;
        return taken;
    }

    private void settle() {
        folding.drain(table -> {});
    }

    private static int rowsIn(List<Keyed> round) {
        int count = 0;
        for (Keyed keyed : round) {
            count += keyed.rows().size();
        }
        return count;
    }

    @Override
    public void close() {
        folding.close();
    }
}
