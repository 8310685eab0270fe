package dev.tributary.component.jdbc;

import dev.tributary.connection.jdbc.Database;
import dev.tributary.connection.jdbc.Loading;
import dev.tributary.connection.jdbc.RowSink;
import dev.tributary.connection.jdbc.Table;
import dev.tributary.connection.jdbc.TableName;
import dev.tributary.connection.jdbc.Target;
import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.runtime.OperatorContext;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One INSERT or UPDATE under a destination's rules, for a component that works out its own changes to a table. Those
 * depend on each other, so a row that the table refuses stops the run.
 */
public final class TableEdit implements AutoCloseable {
    private final Schema schema;
    private final Mapping mapping;
    private final Table table;
    private final List<String> key;
    private final RowStatement insert;
    private final @Nullable KeyedStatement update;
    private final @Nullable RowSink bulk;
    private final Runs runs;

    /** It inserts if {@code key} is empty, and otherwise updates the one row that has each key. */
    public TableEdit(Schema schema, List<String> key, Loading loading) throws SQLException {
        this.schema = schema;
        this.key = key;
        table = loading.table();
        mapping = new Mapping(
                key.isEmpty() ? JdbcDestination.Mode.APPEND : JdbcDestination.Mode.UPDATE,
                Mistake.mapAll(key, schema::indexOf),
                null,
                schema,
                loading);
        insert = RowStatement.insert(mapping);
        update = key.isEmpty() ? null : new KeyedStatement(mapping, false);
        bulk = key.isEmpty() ? loading.bulk(targets()).orElse(null) : null;
        runs = new Runs(loading.connection(), loading.dialect());
    }

    /** Creates a table with {@code key} as its primary key. */
    public static void create(
            TableName table, Schema schema, List<String> key, Database database, OperatorContext context)
            throws SQLException {
        TableUpkeep.create(table, schema, Mistake.mapAll(key, schema::indexOf), database, context);
    }

    /** The table's columns, with the types that {@link #fit} gives. */
    public List<Target> targets() {
        return Mapping.targetsOf(mapping.pairs());
    }

    /** Every row, with a fault for each value that the table cannot hold as it is. */
    public Batch fit(Batch rows, List<RowFault> faults) {
        return mapping.fit(rows, faults);
    }

    public void apply(Batch rows) throws SQLException {
        List<RowFault> faults = new ArrayList<>();
        Batch fitted = fit(rows, faults);
        if (!faults.isEmpty()) {
            RowFault first = faults.get(0);
            throw RunFailure.data(
                    null,
                    "column \"" + schema.column(first.column()).name() + "\": " + first.message()
                            + ". Correct the value or the table.");
        }
        if (bulk != null && runs.takes(bulk, fitted)) {
            return;
        }
        runs.send(
                rows.size(),
                (from, to) -> requireOneEach(run(fitted.slice(from, to)), rows, from),
                this::close,
                (row, reason) -> {
                    RowFault refusal = new Refusals(schema, mapping.loading(), () -> "").explain(reason, rows, row);
                    throw RunFailure.data(
                            null, refusal.message() + ". Correct the row, or take it out before this step.");
                });
    }

    private int[] run(Batch rows) throws SQLException {
        return update == null ? insert.run(rows) : update.run(rows);
    }

    private void requireOneEach(int[] counts, Batch rows, int first) throws SQLException {
        if (key.isEmpty()) {
            mapping.loading().requireInserted(counts);
        }
        for (int at = 0; !key.isEmpty() && at < counts.length; at++) {
            if (counts[at] != 1 && counts[at] != Statement.SUCCESS_NO_INFO) {
                int[] columns = key.stream().mapToInt(schema::indexOf).toArray();
                throw RunFailure.other(
                        table + " has " + Wording.count(counts[at], "row") + " with "
                                + TextFormatter.describe(schema, columns, rows, first + at)
                                + " by its own way of comparing, where one was read. Find its rows by a unique surrogate-key, and check that no other program is changing it.");
            }
        }
    }

    @Override
    public void close() {
        if (bulk != null) {
            bulk.close();
        }
        insert.close();
        if (update != null) {
            update.close();
        }
    }
}
