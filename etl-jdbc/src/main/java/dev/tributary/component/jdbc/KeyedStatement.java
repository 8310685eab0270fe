package dev.tributary.component.jdbc;

import dev.tributary.connection.jdbc.BulkChange;
import dev.tributary.data.Batch;
import java.sql.SQLException;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An UPDATE or a DELETE by key, as if for one row after another. Long runs of distinct keys go in bulk where they can. */
final class KeyedStatement implements AutoCloseable {
    /** Fewer rows are not worth a statement that has to be planned anew. */
    static final int FEWEST_IN_BULK = 64;

    private final RowStatement plain;
    private final @Nullable BulkChange bulk;
    private final int[] bulkColumns;
    private final DistinctKeys keys;

    KeyedStatement(Mapping mapping, boolean deletes) throws SQLException {
        plain = deletes ? RowStatement.delete(mapping) : RowStatement.update(mapping);
        List<Mapping.Pair> updated = mapping.those(Mapping.Pair::updated);
        List<Mapping.Pair> key = mapping.those(Mapping.Pair::key);
        bulk = updated.isEmpty() == deletes
                ? mapping.loading()
                        .bulkChange(Mapping.targetsOf(updated), Mapping.targetsOf(key))
                        .orElse(null)
                : null;
        bulkColumns =
                mapping.indexesOf(Stream.concat(updated.stream(), key.stream()).toList());
        keys = new DistinctKeys(mapping);
    }

    boolean hasBulkPath() {
        return bulk != null;
    }

    /** Returns how many of the table's rows each of these met. */
    int[] run(Batch rows) throws SQLException {
        if (bulk == null || rows.size() < FEWEST_IN_BULK) {
            return plain.run(rows);
        }
        int[] counts = new int[rows.size()];
        IntUnaryOperator runs = keys.runsIn(rows);
        for (int from = 0; from < rows.size(); ) {
            int end = runs.applyAsInt(from);
            int[] some = end - from >= FEWEST_IN_BULK
                    ? bulk.run(rows.select(bulkColumns).slice(from, end))
                    : plain.run(rows.slice(from, Math.min(rows.size(), from + 4 * FEWEST_IN_BULK)));
            System.arraycopy(some, 0, counts, from, some.length);
            from += some.length;
        }
        return counts;
    }

    @Override
    public void close() {
        plain.close();
    }
}
