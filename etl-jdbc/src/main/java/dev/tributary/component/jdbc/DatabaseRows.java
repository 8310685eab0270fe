package dev.tributary.component.jdbc;

import static java.util.stream.Collectors.joining;

import dev.tributary.component.source.SourceColumn;
import dev.tributary.connection.jdbc.DbColumn;
import dev.tributary.connection.jdbc.Relation;
import dev.tributary.connection.jdbc.ResultBatches;
import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.data.Vector;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.database.ReferenceTable.Match;
import dev.tributary.database.StoredReference;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.KeyPairs;
import dev.tributary.runtime.Limits;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads from a table or a query the columns that a lookup uses. The others are NULL, whatever the database has. */
final class DatabaseRows {
    private final Relation relation;
    private final List<SourceColumn> declared;
    private final List<Integer> used;
    private final List<DbColumn> found;
    private final String from;
    final ResultBatches batches;
    private final int[] keyColumns;
    private final Schema schema;

    DatabaseRows(Relation relation, List<SourceColumn> declared, Match match, Connection connection, Limits limits)
            throws SQLException {
        this.relation = relation;
        this.declared = declared;
        schema = match.reference();
        used = match.usedColumns();
        keyColumns = match.keys().stream().mapToInt(KeyPairs.Pair::right).toArray();
        from = relation.from(connection);
        List<DbColumn> all = relation.columns(connection);
        try {
            found = Mistake.mapAll(
                    used, column -> DbColumn.named(declared.get(column).nameAtSource(), all, relation.toString()));
        } catch (Mistake changedSinceBinding) {
            throw RunFailure.other(String.join(" ", changedSinceBinding.messages()));
        }
        List<ResultBatches.Field> fields = new ArrayList<>();
        for (int at = 0; at < used.size(); at++) {
            SourceColumn column = declared.get(used.get(at));
            fields.add(new ResultBatches.Field(
                    relation.table() == null ? found.get(at) : found.get(at).at(at + 1),
                    column.type(),
                    column.format(),
                    column.trim()));
        }
        batches = new ResultBatches(fields, relation.database().dialect(), limits);
    }

    DbColumn foundFor(int column) {
        return found.get(used.indexOf(column));
    }

    /** A query is run as it was written, so that its order holds. */
    String selectAll() {
        return relation.query() != null ? relation.query().prepared() : select();
    }

    String selectWhere(String condition) throws StoredReference.CannotNarrow {
        if (relation.table() == null && !relation.database().dialect().keepsToItsTypes()) {
            throw new StoredReference.CannotNarrow(
                    "this database does not tell what kinds of value a query's column has");
        }
        return select() + " WHERE " + condition;
    }

    /** The next rows of either select, with the reference's columns; null at the end. */
    @Nullable
    Batch next(ResultSet result) throws SQLException {
        ResultBatches.Fetched fetched = batches.fetch(result);
        return fetched == null ? null : convert(fetched);
    }

    Batch convert(ResultBatches.Fetched fetched) {
        List<RowFault> faults = new ArrayList<>();
        Batch read = fetched.convert(faults);
        faults.replaceAll(fault ->
                new RowFault(fault.row(), used.get(fault.column()), fault.code(), fault.message(), fault.value()));
        Vector[] columns = new Vector[declared.size()];
        Arrays.fill(columns, Vector.allNull(read.size()));
        for (int at = 0; at < used.size(); at++) {
            int column = used.get(at);
            columns[column] = read.column(at);
            checkRequired(column, columns[column], faults);
        }
        Batch rows = new Batch(read.size(), columns);
        if (!faults.isEmpty()) {
            RowFault fault = Collections.min(faults, Comparator.comparingInt(RowFault::row));
            throw RunFailure.data(
                    null,
                    "column \"" + schema.column(fault.column()).name() + "\" of " + relation + ", in the row with "
                            + TextFormatter.describe(schema, keyColumns, rows, fault.row()) + ": " + fault.message()
                            + ". Correct it, or declare a <column> that allows it.");
        }
        return rows;
    }

    private void checkRequired(int column, Vector values, List<RowFault> faults) {
        for (int row = 0; declared.get(column).required() && row < values.size(); row++) {
            if (values.isNull(row)) {
                faults.add(new RowFault(row, column, ErrorCode.REQUIRED, "it is required, but has no value", null));
            }
        }
    }

    private String select() {
        String list = found.stream()
                .map(column -> relation.database().dialect().quote(column.name()))
                .collect(joining(", "));
        return "SELECT " + (relation.table() == null ? "*" : list) + " FROM " + from;
    }
}
