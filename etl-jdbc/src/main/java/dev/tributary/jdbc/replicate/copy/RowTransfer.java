package dev.tributary.jdbc.replicate.copy;

import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.Type.Kind;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.jdbc.dialect.Catalogue.Declared;
import dev.tributary.jdbc.dialect.CopyRules.Pipe;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.jdbc.dialect.ValueLimit;
import dev.tributary.jdbc.read.ResultBatches.Converted;
import dev.tributary.jdbc.read.ResultBatches.Fetched;
import dev.tributary.jdbc.read.ResultBatches.Field;
import dev.tributary.jdbc.replicate.plan.Capacity;
import dev.tributary.jdbc.replicate.plan.ColumnPlan;
import dev.tributary.jdbc.replicate.plan.Side;
import dev.tributary.jdbc.replicate.plan.TablePlan;
import dev.tributary.jdbc.replicate.plan.TablePlanner;
import dev.tributary.jdbc.write.TableSink;
import dev.tributary.runtime.Limits;
import dev.tributary.runtime.TaskThread;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Moves rows from the source into a table of the target. Between databases of one kind they go as they are; otherwise
 * they are read and written as a source and a destination would, and the first value that does not fit stops it.
 */
record RowTransfer(Side source, Side target, Limits limits) {

    /** A column of the source, and that of the target. */
    record Pair(ColumnPlan plan, DbColumn column, Declared declared) {}

    /**
     * @param rows all that follows FROM
     * @param model the table that the values must fit
     * @param into that table, or one that stages rows for it
     */
    record Route(TablePlan plan, String rows, List<Pair> columns, Table model, Table into, boolean isNewTable) {}

    /** Returns the number of rows. */
    long run(Route route, LongConsumer progress) throws SQLException {
        requireKeys(route);
        AtomicLong rows = new AtomicLong();
        LongConsumer counting = count -> {
            TaskThread.stopIfCancelled();
            rows.addAndGet(count);
            progress.accept(count);
        };
        if (isSameKind() && target.rules().pipes()) {
            pipe(route, counting);
        } else {
            convert(route, counting);
        }
        return rows.get();
    }

    private void requireKeys(Route route) {
        for (ColumnPlan part : route.plan.hasPrimaryKey() ? List.<ColumnPlan>of() : route.plan.key()) {
            String name = part.source().name();
            String sql = "SELECT 1 FROM (" + source.dialect().select(List.of(part.source()), route.rows) + ") q WHERE "
                    + source.dialect().quote(name) + " IS NULL";
            if (part.declared().nullable()
                    && source.database()
                            .call("read table " + route.plan.label(), () -> Sql.hasRows(source.connection(), sql))) {
                throw RunFailure.data(
                        null,
                        "table " + route.plan.label() + ": the source has NULL in \"" + name
                                + "\", which is part of its key. Choose another key, or leave those rows out with where.");
            }
        }
    }

    private boolean isSameKind() {
        return source.isOfOneKindWith(target.database());
    }

    private static List<DbColumn> selected(Route route) {
        return IntStream.range(0, route.columns.size())
                .mapToObj(at -> route.columns.get(at).plan.source().at(at + 1))
                .toList();
    }

    private void pipe(Route route, LongConsumer progress) throws SQLException {
        List<DbColumn> columns = route.columns.stream()
                .map(pair -> route.into.column(pair.column.name()))
                .toList();
        List<String> sameTypes = route.columns.stream()
                .map(pair -> pair.declared.type().equals(pair.plan.declared().type()) ? pair.declared.type() : "")
                .toList();
        try {
            target.rules()
                    .pipe(new Pipe(
                            source.connection(),
                            route.rows,
                            selected(route),
                            route.into,
                            columns,
                            sameTypes,
                            route.isNewTable,
                            limits,
                            progress));
        } catch (SQLException failure) {
            throw target.dialect()
                    .errors()
                    .failure("copy table " + route.plan.label(), failure, source + " or " + target);
        }
    }

    private void convert(Route route, LongConsumer progress) throws SQLException {
        List<Field> fields = new ArrayList<>();
        List<TableSink.Inlet> inlets = new ArrayList<>();
        for (DbColumn column : selected(route)) {
            Pair pair = route.columns.get(fields.size());
            boolean isWide = Capacity.isWide(column, source.dialect());
            // Our own types have too few digits for the one, and no offset for the other.
            boolean isVerbatim = (isWide
                            && (Capacity.isWide(pair.column, target.dialect())
                                    || target.dialect().typeOf(pair.column).isText()))
                    || (isSameKind() && source.dialect().typeOf(column).kind() == Kind.TIMESTAMPTZ);
            Type type = isVerbatim
                    ? Type.STRING
                    : isWide
                            ? target.dialect().typeOf(pair.column)
                            : TablePlanner.carriedType(column, source.dialect());
            fields.add(new Field(isVerbatim ? column.as(Types.VARCHAR, "varchar", 0, 0) : column, type, null, false));
            ValueLimit verbatim = isVerbatim
                    ? Capacity.of(pair.declared.type(), target.catalogue()).onDigits()
                    : null;
            inlets.add(new TableSink.Inlet(
                    pair.column.asIdentity(route.into.column(pair.column.name()).identity()), type, verbatim));
        }
        JdbcDialect dialect = target.dialect();
        String action = "read table " + route.plan.source().table().name();
        String sql = source.dialect().select(selected(route), route.rows);
        try (TableSink sink = new TableSink(
                        inlets,
                        dialect.rulesOf(route.model, target.connection()),
                        dialect.rulesOf(route.into, target.connection()));
                SourceRows rows = source.database().call(action, () -> new SourceRows(source, sql, fields, limits))) {
            Supplier<Optional<Fetched>> reader = () -> source.database().call(action, rows::next);
            for (Optional<Fetched> next = reader.get(); next.isPresent(); next = reader.get()) {
                Converted read = next.get().conversion().get();
                List<RowFault> faults = new ArrayList<>(read.faults());
                sink.add(read.rows(), faults);
                if (!faults.isEmpty()) {
                    throw failure(
                            Collections.min(faults, Comparator.comparing(RowFault::row)), read.rows(), fields, route);
                }
                progress.accept(read.rows().size());
            }
            sink.flush();
        }
    }

    private static RunFailure failure(RowFault fault, Batch rows, List<Field> fields, Route route) {
        StringJoiner key = new StringJoiner(", ", " in the row with ", "").setEmptyValue("");
        for (int at = 0; at < fields.size(); at++) {
            Field field = fields.get(at);
            if (route.plan.key().contains(route.columns.get(at).plan)
                    && !rows.column(at).isNull(fault.row())) {
                key.add(field.column().name() + " "
                        + Wording.quoted(TextFormatter.of(field.type()).toString(rows.column(at), fault.row())));
            }
        }
        return RunFailure.data(
                null,
                "table " + route.plan.label() + ", column \""
                        + fields.get(fault.column()).column().name() + "\"" + key + ": " + fault.message()
                        + ". Correct it, copy a view that converts it, or leave it out with <table columns=\"...\"> or where.");
    }
}
