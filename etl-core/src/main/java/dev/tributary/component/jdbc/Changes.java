package dev.tributary.component.jdbc;

import dev.tributary.connection.jdbc.Padding;
import dev.tributary.connection.jdbc.RowSink;
import dev.tributary.data.Batch;
import dev.tributary.data.Collation;
import dev.tributary.data.Column;
import dev.tributary.data.KeyEncoder;
import dev.tributary.data.Ordering;
import dev.tributary.data.Schema;
import dev.tributary.data.Vector;
import dev.tributary.diagnostic.RunFailure;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Applies rows to a table with plain statements, as if one row after another. */
final class Changes implements RowSink {
    private final JdbcDestination.Mode mode;
    private final Mapping mapping;
    private final RowStatement insert;
    private final RowStatement byKey;
    private final KeyEncoder keys;
    private final List<Integer> looseKeys = new ArrayList<>();
    private long unmatched;

    Changes(JdbcDestination.Mode mode, Mapping mapping) throws SQLException {
        this.mode = mode;
        this.mapping = mapping;
        insert = RowStatement.insert(mapping);
        byKey = mode == JdbcDestination.Mode.UPSERT || mode == JdbcDestination.Mode.UPDATE
                ? RowStatement.update(mapping)
                : RowStatement.delete(mapping);
        List<Mapping.Pair> pairs = mapping.pairs();
        for (Mapping.Pair pair : pairs) {
            if (mode == JdbcDestination.Mode.UPSERT
                    && pair.key()
                    && pair.target().type().isText()
                    && mapping.loading().comparesLoosely(pair.target().column())) {
                looseKeys.add(pairs.indexOf(pair));
            }
        }
        Schema schema = new Schema(pairs.stream()
                .map(pair ->
                        new Column(String.valueOf(pair.source()), pair.target().type()))
                .toList());
        keys = new KeyEncoder(
                schema,
                new Ordering(IntStream.range(0, pairs.size())
                        .filter(at -> pairs.get(at).key())
                        .mapToObj(at -> Ordering.Key.of(schema, at, false, Collation.IGNORE_CASE))
                        .toList()));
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
        Vector encoded = keys.encode(withBareKeys(rows));
        Set<Object> seen = new HashSet<>();
        int inserted = 0;
        int from = 0;
        for (int row = 0; row <= rows.size(); row++) {
            if (row == rows.size() || !seen.add(keyAt(encoded, row))) {
                inserted += insertMissed(missed(rows.slice(from, row)));
                from = row;
                seen = row == rows.size() ? seen : new HashSet<>(Set.of(keyAt(encoded, row)));
            }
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

    /** Many columns take no notice of the spaces that end a text. */
    private Batch withBareKeys(Batch rows) {
        Vector[] columns = new Vector[rows.width()];
        for (int at = 0; at < columns.length; at++) {
            Mapping.Pair pair = mapping.pairs().get(at);
            Vector values = rows.column(at);
            columns[at] = pair.key() && pair.target().type().isText() ? Padding.removeFrom(values) : values;
        }
        return new Batch(rows.size(), columns);
    }

    private static Object keyAt(Vector keys, int row) {
        return keys.holdsBytes() ? ByteBuffer.wrap(keys.bytes(), keys.start(row), keys.length(row)) : keys.getLong(row);
    }

    private Batch missed(Batch rows) throws SQLException {
        int[] counts = byKey.run(rows);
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
        if (!mapping.overridesIdentity()) {
            mapping.loading().requireInserted(insert.run(rows));
            return;
        }
        mapping.loading().overrideIdentity(true);
        try {
            insert.run(rows);
        } finally {
            mapping.loading().overrideIdentity(false);
        }
    }

    @Override
    public void close() {
        insert.close();
        byKey.close();
    }
}
