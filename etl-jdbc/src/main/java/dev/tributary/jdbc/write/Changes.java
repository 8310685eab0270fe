package dev.tributary.jdbc.write;

import static java.util.stream.Collectors.joining;

import dev.tributary.data.Batch;
import dev.tributary.data.Vector;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.jdbc.dialect.Setter;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.TableRules;
import dev.tributary.jdbc.dialect.TableRules.BulkChange;
import dev.tributary.jdbc.dialect.TableRules.RowSink;
import dev.tributary.jdbc.dialect.TableRules.Target;
import dev.tributary.jdbc.dialect.WrittenColumns;
import dev.tributary.jdbc.write.JdbcDestination.Mode;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Applies rows to a table as if one row after another. Long runs of distinct keys go in bulk where they can. */
final class Changes implements RowSink {
    /** Fewer rows are not worth a statement that has to be planned anew. */
    private static final int FEWEST_IN_BULK = 64;

    private final Mapping mapping;
    private final TableRules rules;
    private final WrittenColumns columns;
    private final DistinctKeys keys;
    private final RowStatement insert;
    private final RowStatement change;
    private final @Nullable BulkChange bulkChange;
    private final @Nullable RowSink bulkInsert;
    private final List<Integer> looseKeys = new ArrayList<>();
    private long unmatched;

    Changes(Mapping mapping) throws SQLException {
        this.mapping = mapping;
        rules = mapping.rules;
        columns = mapping.columns;
        Mode mode = mapping.mode;
        keys = new DistinctKeys(columns);
        insert = statement(insertSql(), columns.inserted());
        change = statement(mode.usesKey() ? changeSql() : "", columns.updatedThenKey());
        boolean changesAnything =
                mode == Mode.DELETE || (mode.usesKey() && !columns.updated().isEmpty());
        bulkChange = changesAnything ? rules.bulkChange(columns) : null;
        bulkInsert = mode.inserts() && bulkChange != null ? rules.bulk(columns.inserted()) : null;
        for (Target key : columns.key()) {
            if (mode == Mode.UPSERT && key.type().isText() && rules.comparesLoosely(key.column())) {
                looseKeys.add(columns.all().indexOf(key));
            }
        }
    }

    private RowStatement statement(String sql, List<Target> parameters) {
        List<Setter> setters = parameters.stream().map(rules::setter).toList();
        return new RowStatement(rules.connection, sql, columns.indexesOf(parameters), prepared -> setters);
    }

    private String insertSql() {
        String overriding = mapping.overridesIdentity() ? rules.overridingClause() : "";
        String values = columns.inserted().stream().map(rules::placeholder).collect(joining(", ", " VALUES (", ")"));
        return "INSERT INTO " + rules.table.sql() + rules.list(columns.inserted()) + overriding + values;
    }

    /** With nothing but a key to set, an UPDATE only tells whether the row is there. */
    private String changeSql() {
        String where = " WHERE " + equations(columns.key(), " AND ");
        if (mapping.mode == Mode.DELETE) {
            return "DELETE FROM " + rules.table.sql() + where;
        }
        String first = rules.quote(columns.key().get(0));
        String changes = columns.updated().isEmpty() ? first + " = " + first : equations(columns.updated(), ", ");
        return "UPDATE " + rules.table.sql() + " SET " + changes + where;
    }

    private String equations(List<Target> targets, String separator) {
        return targets.stream()
                .map(target -> rules.quote(target) + " = " + rules.placeholder(target))
                .collect(joining(separator));
    }

    /** The rows whose key the table did not have. Those of a failed {@link #add} are not counted. */
    long unmatched() {
        return unmatched;
    }

    @Override
    public void add(Batch rows) throws SQLException {
        switch (mapping.mode) {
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
        for (int key : looseKeys) {
            Vector text = rows.column(key);
            for (int at = text.start(row); at < text.start(row) + text.length(row); at++) {
                if (text.bytes()[at] < ' ' || text.bytes()[at] > '~') {
                    return false;
                }
            }
        }
        return true;
    }

    private Batch missed(Batch rows) throws SQLException {
        int[] counts = changeByKey(rows);
        if (Arrays.stream(counts).anyMatch(count -> count < 0)) {
            throw RunFailure.other(
                    "the driver does not say which rows a key matched. Remove the url's option that sends statements in bulk.");
        }
        return rows.filter(row -> counts[row] == 0);
    }

    /** Updates or deletes. Returns how many of the table's rows each of these met. */
    int[] changeByKey(Batch rows) throws SQLException {
        if (bulkChange == null || rows.size() < FEWEST_IN_BULK) {
            return change.run(rows);
        }
        int[] counts = new int[rows.size()];
        IntUnaryOperator runs = keys.runsIn(rows);
        Batch forBulk = rows.select(columns.indexesOf(columns.updatedThenKey()));
        for (int from = 0; from < rows.size(); ) {
            int end = runs.applyAsInt(from);
            int[] some = end - from >= FEWEST_IN_BULK
                    ? bulkChange.run(forBulk.slice(from, end))
                    : change.run(rows.slice(from, Math.min(rows.size(), from + 4 * FEWEST_IN_BULK)));
            System.arraycopy(some, 0, counts, from, some.length);
            from += some.length;
        }
        return counts;
    }

    private void insert(Batch rows) throws SQLException {
        if (bulkInsert != null && rows.size() >= FEWEST_IN_BULK) {
            bulkInsert.send(rows.select(columns.indexesOf(columns.inserted())));
        } else if (rows.size() > 0) {
            overrideIdentity(true);
            try {
                if (Arrays.stream(insert.run(rows)).anyMatch(count -> count == 0)) {
                    rules.refuseIfDropped();
                }
            } finally {
                overrideIdentity(false);
            }
        }
    }

    private void overrideIdentity(boolean on) throws SQLException {
        if (mapping.overridesIdentity()) {
            rules.overrideIdentity(on);
        }
    }

    @Override
    public void close() {
        insert.close();
        change.close();
        Sql.endQuietly(bulkInsert);
    }
}
