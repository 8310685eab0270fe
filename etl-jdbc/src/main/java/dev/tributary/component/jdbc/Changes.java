package dev.tributary.component.jdbc;

import dev.tributary.connection.jdbc.RowSink;
import dev.tributary.data.Batch;
import dev.tributary.data.Vector;
import dev.tributary.diagnostic.RunFailure;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Applies rows to a table as if one row after another. */
final class Changes implements RowSink {
    private final JdbcDestination.Mode mode;
    private final Mapping mapping;
    private final RowStatement insert;
    private final @Nullable RowSink bulkInsert;
    private final @Nullable KeyedStatement byKey;
    private final DistinctKeys keys;
    private final List<Integer> looseKeys = new ArrayList<>();
    private long unmatched;

    Changes(JdbcDestination.Mode mode, Mapping mapping) throws SQLException {
        this.mode = mode;
        this.mapping = mapping;
        insert = RowStatement.insert(mapping);
        byKey = mode.usesKey() ? new KeyedStatement(mapping, mode == JdbcDestination.Mode.DELETE) : null;
        bulkInsert = mode.inserts() && byKey != null && byKey.hasBulkPath()
                ? mapping.loading()
                        .bulk(Mapping.targetsOf(mapping.those(Mapping.Pair::inserted)))
                        .orElse(null)
                : null;
        List<Mapping.Pair> pairs = mapping.pairs();
        for (Mapping.Pair pair : pairs) {
            if (mode == JdbcDestination.Mode.UPSERT
                    && pair.key()
                    && pair.target().type().isText()
                    && mapping.loading().comparesLoosely(pair.target().column())) {
                looseKeys.add(pairs.indexOf(pair));
            }
        }
        keys = new DistinctKeys(mapping);
    }

    /** The rows whose key the table did not have. Those of a failed {@link #add} are not counted. */
    long unmatched() {
        return unmatched;
    }

    @Override
    public void add(Batch rows) throws SQLException {
        switch (mode) {
            case APPEND, REPLACE -> insert(rows);
            case UPDATE, DELETE -> unmatched += missed(rows).size();
            case UPSERT -> unmatched += upsert(rows);
        }
    }

    /** Works on runs of distinct keys, since a row must update what an earlier one inserted. */
    private int upsert(Batch rows) throws SQLException {
        IntUnaryOperator runs = keys.runsIn(rows);
        int inserted = 0;
        for (int from = 0, end; from < rows.size(); from = end) {
            end = runs.applyAsInt(from);
            inserted += insertMissed(missed(rows.slice(from, end)));
        }
        return inserted;
    }

    /** Only the database knows which other key José equals, so such a row goes alone, and those after it look again. */
    private int insertMissed(Batch rows) throws SQLException {
        int inserted = 0;
        int from = 0;
        for (int row = 1; row <= rows.size(); row++) {
            if (row == rows.size() || !hasPlainKey(rows, row) || !hasPlainKey(rows, row - 1)) {
                Batch absent = from == 0 ? rows.slice(0, row) : missed(rows.slice(from, row));
                insert(absent);
                inserted += absent.size();
                from = row;
            }
        }
        return inserted;
    }

    private boolean hasPlainKey(Batch rows, int row) {
        for (int key = 0; key < looseKeys.size(); key++) {
            Vector text = rows.column(looseKeys.get(key));
            for (int at = text.start(row); at < text.start(row) + text.length(row); at++) {
                if (text.bytes()[at] < ' ' || text.bytes()[at] > '~') {
                    return false;
                }
            }
        }
        return true;
    }

    private Batch missed(Batch rows) throws SQLException {
        int[] counts = Objects.requireNonNull(byKey).run(rows);
        if (Arrays.stream(counts).anyMatch(count -> count < 0)) {
            throw RunFailure.other(
                    "the driver does not say which rows a key matched. Remove the url's option that sends statements in bulk.");
        }
        int[] missed = IntStream.range(0, counts.length)
                .filter(row -> counts[row] == 0)
                .toArray();
        return rows.gather(missed, missed.length);
    }

    private void insert(Batch rows) throws SQLException {
        if (rows.size() == 0) {
            return;
        }
        if (bulkInsert != null && rows.size() >= KeyedStatement.FEWEST_IN_BULK) {
            bulkInsert.add(rows.select(mapping.indexesOf(mapping.those(Mapping.Pair::inserted))));
            bulkInsert.flush();
            return;
        }
        if (!mapping.overridesIdentity()) {
            mapping.loading().requireInserted(insert.run(rows));
            return;
        }
        mapping.loading().overrideIdentity(true);
        try {
            mapping.loading().requireInserted(insert.run(rows));
        } finally {
            mapping.loading().overrideIdentity(false);
        }
    }

    @Override
    public void close() {
        insert.close();
        if (byKey != null) {
            byKey.close();
        }
        if (bulkInsert != null) {
            bulkInsert.close();
        }
    }
}
