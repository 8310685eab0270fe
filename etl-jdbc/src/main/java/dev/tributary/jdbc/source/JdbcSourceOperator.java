package dev.tributary.jdbc.source;

import static java.util.Objects.requireNonNull;

import dev.tributary.component.source.Origin;
import dev.tributary.component.source.SourceColumn;
import dev.tributary.component.source.SourceOutput;
import dev.tributary.component.source.SourcePlan;
import dev.tributary.data.Batch;
import dev.tributary.data.Collation;
import dev.tributary.data.Ordering;
import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.key.KeyEncoder;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.jdbc.read.ResultBatches;
import dev.tributary.jdbc.read.ResultBatches.Fetched;
import dev.tributary.jdbc.read.ResultBatches.Field;
import dev.tributary.jdbc.read.ResultStream;
import dev.tributary.jdbc.transactions.FlowReader;
import dev.tributary.jdbc.transactions.Relation;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.WorkAhead;
import dev.tributary.runtime.sort.ExternalSort;
import dev.tributary.state.cursor.NewRows;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Streams a result. The order that {@code order-by} asks for comes from the database if it can, or else from a sort. */
final class JdbcSourceOperator implements Operator {
    private final Scan scan;
    private final @Nullable CursorScan incremental;
    private final Relation relation;
    private final JdbcDialect dialect;
    private final SourcePlan plan;
    private final SourceOutput output;
    private final Resources resources;
    private final FlowReader reader;
    private final WorkAhead<ResultBatches.Converted> converting;
    private @Nullable ResultStream stream;
    private @Nullable ExternalSort sort;
    private boolean exhausted;
    private long rowsRead;

    JdbcSourceOperator(Scan scan, @Nullable CursorScan incremental, SourceOutput output, OperatorContext context) {
        this.scan = scan;
        this.incremental = incremental;
        this.output = output;
        relation = scan.relation();
        dialect = relation.dialect();
        plan = scan.plan();
        rowsRead = scan.rowsBefore();
        resources = context.resources();
        reader = new FlowReader(relation, context);
        converting = resources.workAhead();
    }

    @Override
    public boolean advance() {
        return exhausted ? emitSorted() : relation.database().call("read " + relation, this::fetch);
    }

    private boolean fetch() throws SQLException {
        Fetched fetched;
        try {
            stream = stream == null ? open() : stream;
            fetched = stream.next();
        } catch (SQLException failure) {
            // A fault in an earlier row comes first, however many threads there are.
            converting.drain(this::pass);
            throw failure;
        }
        if (fetched != null) {
            converting.submit(fetched.bytes(), fetched.conversion(), this::pass);
            return true;
        }
        exhausted = true;
        disconnect();
        converting.drain(this::pass);
        if (incremental == null) {
            output.finish();
        } else {
            incremental.cursor.finish(output);
        }
        return sort != null;
    }

    private void pass(ResultBatches.Converted read) {
        Origin place = new ResultOrigin(scan.origin(), rowsRead, plan.schema(), read.rows(), read.faults());
        rowsRead += read.rows().size();
        if (incremental == null) {
            pass(read.rows(), read.faults(), place);
        } else {
            NewRows picked = incremental.cursor.sift(read.rows(), read.faults(), place);
            pass(picked.rows(), picked.faults(), picked.origin());
        }
    }

    private void pass(Batch rows, List<RowFault> faults, Origin place) {
        if (sort == null) {
            output.emit(rows, faults, place);
            return;
        }
        Batch good = output.sift(rows, faults, place);
        KeyEncoder encoder = new KeyEncoder(plan.schema(), plan.ordering());
        if (good.size() > 0) {
            sort.add(good, () -> encoder.encode(good));
        }
    }

    private boolean emitSorted() {
        Batch keyed = requireNonNull(sort).next();
        if (keyed != null) {
            output.emitGood(keyed.select(1, keyed.width()), row -> Position.of(scan.origin()));
        }
        return keyed != null;
    }

    private ResultStream open() throws SQLException {
        String order = "";
        String sql;
        Optional<Narrowed> narrowed;
        if (relation.table() == null) {
            sql = relation.sql();
            narrowed = incremental == null ? Optional.empty() : incremental.narrowQuery(reader);
        } else {
            Table table = relation.table().require(reader.connection(), dialect);
            List<DbColumn> chosen = Mistake.mapAll(plan.namesAtSource(), table::column);
            order = scan.order() == Scan.Order.ANYWHERE ? orderClause(chosen) : "";
            Stream<DbColumn> ofCursor =
                    Stream.ofNullable(incremental).map(one -> one.begin(table.sql(), table.columns()));
            String select = dialect.select(
                    Stream.concat(chosen.stream(), ofCursor).distinct().toList(), table.sql());
            sql = select + scan.clauses() + order;
            narrowed = incremental == null ? Optional.empty() : incremental.narrow(select, "", reader);
        }
        // The cursor's index gives its own order, and the database might pass it over to give ours.
        if (narrowed.isPresent()
                ? !plan.ordering().isEmpty()
                : scan.order() != Scan.Order.AS_IT_COMES && order.isEmpty()) {
            sort = new ExternalSort(plan.schema().types(), resources);
        }
        return narrowed.isPresent()
                ? new ResultStream(reader, narrowed.get().sql(), narrowed.get().arguments(), this::batchesOf)
                : new ResultStream(reader, sql, this::batchesOf);
    }

    private ResultBatches batchesOf(List<DbColumn> found) {
        List<Field> fields =
                new ArrayList<>(Mistake.mapAll(plan.columns(), one -> Field.of(relation.find(one, found), one)));
        if (incremental != null) {
            fields.add(incremental.fieldIn(found));
        }
        return new ResultBatches(fields, dialect, resources.limits());
    }

    /** Empty unless every key reaches the flow as the database has it. */
    private String orderClause(List<DbColumn> chosen) throws SQLException {
        StringJoiner clause = new StringJoiner(", ", " ORDER BY ", "");
        for (Ordering.Key key : plan.ordering().keys()) {
            SourceColumn declared = plan.columns().get(key.column());
            DbColumn column = chosen.get(key.column());
            Type real = dialect.typeOf(column);
            boolean alike = real.kind() == declared.type().kind()
                    || (real.isExactNumber() && declared.type().isExactNumber());
            Optional<String> item = alike && !declared.trim() && key.collation().equals(Collation.BINARY)
                    ? dialect.orderBy(column, key.descending(), reader.connection())
                    : Optional.empty();
            if (item.isEmpty()) {
                return "";
            }
            clause.add(item.get());
        }
        return clause.toString();
    }

    private void disconnect() {
        if (stream != null) {
            stream.close();
            stream = null;
        }
        reader.close();
    }

    @Override
    public void close() {
        disconnect();
        converting.close();
        if (incremental != null) {
            incremental.cursor.close();
        }
        if (sort != null) {
            sort.close();
        }
    }
}
