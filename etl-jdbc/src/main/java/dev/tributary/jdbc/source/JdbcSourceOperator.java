package dev.tributary.jdbc.source;

import static java.util.Objects.requireNonNull;

import dev.tributary.component.source.Origin;
import dev.tributary.component.source.SourceColumn;
import dev.tributary.component.source.SourceOutput;
import dev.tributary.component.source.SourcePlan;
import dev.tributary.data.Batch;
import dev.tributary.data.Collation;
import dev.tributary.data.Ordering;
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
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Streams a result. The order that {@code order-by} asks for comes from the database if it can, or else from a sort. */
final class JdbcSourceOperator implements Operator {
    private final Scan scan;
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

    JdbcSourceOperator(Scan scan, SourceOutput output, OperatorContext context) {
        this.scan = scan;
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
        output.finish();
        return sort != null;
    }

    private void pass(ResultBatches.Converted read) {
        Origin place = new ResultOrigin(scan.origin(), rowsRead, plan.schema(), read.rows(), read.faults());
        rowsRead += read.rows().size();
        if (sort == null) {
            output.emit(read.rows(), read.faults(), place);
            return;
        }
        Batch good = output.sift(read.rows(), read.faults(), place);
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
        if (relation.table() == null) {
            sql = relation.sql();
        } else {
            Table table = relation.table().require(reader.connection(), dialect);
            List<DbColumn> chosen = Mistake.mapAll(plan.namesAtSource(), table::column);
            order = scan.order() == Scan.Order.ANYWHERE ? orderClause(chosen) : "";
            sql = dialect.select(chosen.stream().distinct().toList(), table.sql()) + scan.clauses() + order;
        }
        if (scan.order() != Scan.Order.AS_IT_COMES && order.isEmpty()) {
            sort = new ExternalSort(plan.schema().types(), resources);
        }
        return new ResultStream(reader, sql, found -> {
            List<Field> fields = Mistake.mapAll(plan.columns(), one -> Field.of(relation.find(one, found), one));
            return new ResultBatches(fields, dialect, resources.limits());
        });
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
        if (sort != null) {
            sort.close();
        }
    }
}
