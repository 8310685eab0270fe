package dev.tributary.component.jdbc;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tributary.component.errors.ErrorOptions;
import dev.tributary.component.source.Origin;
import dev.tributary.component.source.SourceColumn;
import dev.tributary.component.source.SourceOutput;
import dev.tributary.component.source.SourcePlan;
import dev.tributary.connection.jdbc.DbColumn;
import dev.tributary.connection.jdbc.Dialect;
import dev.tributary.connection.jdbc.FlowConnection;
import dev.tributary.connection.jdbc.FlowReader;
import dev.tributary.connection.jdbc.Relation;
import dev.tributary.connection.jdbc.ResultBatches;
import dev.tributary.connection.jdbc.ResultStream;
import dev.tributary.connection.jdbc.Table;
import dev.tributary.data.Batch;
import dev.tributary.data.Collation;
import dev.tributary.data.Ordering;
import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.key.KeyEncoder;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.WorkAhead;
import dev.tributary.runtime.sort.ExternalSort;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Streams a result. The order that {@code order-by} asks for comes from the database if it can, or else from a sort. */
final class JdbcSourceOperator implements Operator {
    private final JdbcSource source;
    private final Relation relation;
    private final Dialect dialect;
    private final String origin;
    private final Part part;
    private final SourcePlan plan;
    private final SourceOutput output;
    private final OperatorContext context;
    private final FlowReader reading;
    private final WorkAhead<Converted> converting;
    private @Nullable ResultStream stream;
    private @Nullable ExternalSort sort;
    private boolean exhausted;
    private long rowsRead;

    /** Some rows of a table: what follows its name in the query, and how many rows come before them. */
    record Part(String clauses, long rowsBefore) {
        static final Part WHOLE = new Part("", 0);
    }

    private record Converted(Batch rows, List<RowFault> faults) {}

    JdbcSourceOperator(
            JdbcSource source,
            Relation relation,
            String origin,
            Part part,
            SourcePlan plan,
            SourceOutput output,
            OperatorContext context) {
        this.part = part;
        rowsRead = part.rowsBefore;
        this.source = source;
        this.relation = relation;
        this.origin = origin;
        this.plan = plan;
        this.output = output;
        this.context = context;
        dialect = relation.database().dialect();
        reading = FlowConnection.of(relation.database(), context).read(relation, context);
        converting = context.resources().workAhead();
    }

    @Override
    public boolean advance() {
        if (exhausted) {
            return emitSorted();
        }
        try {
            if (stream == null) {
                stream = open();
            }
            ResultBatches.Fetched fetched = stream.next();
            if (fetched == null) {
                exhausted = true;
                disconnect();
                converting.drain(this::pass);
                output.finish();
                return sort != null;
            }
            converting.submit(fetched.bytes(), () -> convert(fetched), this::pass);
            return true;
        } catch (SQLException failure) {
            // A fault in an earlier row comes first, however many threads there are.
            converting.drain(this::pass);
            throw relation.database().failure("read " + relation, failure);
        } catch (Mistake mistake) {
            throw RunFailure.other(String.join(" ", mistake.messages()));
        }
    }

    private static Converted convert(ResultBatches.Fetched fetched) {
        List<RowFault> faults = new ArrayList<>();
        return new Converted(fetched.convert(faults), faults);
    }

    private void pass(Converted converted) {
        Batch batch = converted.rows;
        List<RowFault> faults = converted.faults;
        Origin place = new ResultOrigin(origin, rowsRead, plan.schema(), batch, faults);
        rowsRead += batch.size();
        if (sort == null) {
            output.emit(batch, faults, place);
            return;
        }
        Batch good = output.sift(batch, faults, place);
        KeyEncoder encoder = new KeyEncoder(plan.schema(), plan.ordering());
        if (good.size() > 0) {
            sort.add(good, () -> encoder.encode(good));
        }
    }

    private boolean emitSorted() {
        Batch keyed = requireNonNull(sort).next();
        if (keyed != null) {
            output.emitGood(keyed.select(IntStream.range(1, keyed.width()).toArray()), row -> Position.of(origin));
        }
        return keyed != null;
    }

    private ResultStream open() throws SQLException {
        Connection connection = reading.connection();
        Optional<String> order = Optional.empty();
        String sql;
        if (relation.table() == null) {
            sql = relation.sql();
        } else {
            Table table = relation.table().require(connection, dialect);
            List<DbColumn> chosen = Mistake.mapAll(plan.namesAtSource(), table::column);
            order = orderClause(chosen, connection);
            sql = "SELECT "
                    + chosen.stream()
                            .map(column -> dialect.quote(column.name()))
                            .distinct()
                            .collect(joining(", ")) + " FROM " + table.sql() + part.clauses + order.orElse("");
        }
        if (source.orderBy() != null && order.isEmpty()) {
            sort = new ExternalSort(plan.schema().types(), context.resources());
        }
        return new ResultStream(reading, sql, this::batchesOf);
    }

    private ResultBatches batchesOf(List<DbColumn> found) {
        List<ResultBatches.Field> fields = Mistake.mapAll(
                plan.columns(),
                column -> new ResultBatches.Field(
                        DbColumn.named(column.nameAtSource(), found, relation.toString()),
                        column.type(),
                        column.format(),
                        column.trim()));
        return new ResultBatches(fields, dialect, context.resources().limits());
    }

    /** Empty unless every key reaches the flow as the database has it. An ignored error would turn one to NULL. */
    private Optional<String> orderClause(List<DbColumn> chosen, Connection connection) throws SQLException {
        if (source.orderBy() == null || source.checks().errors().onError() == ErrorOptions.OnError.IGNORE) {
            return Optional.empty();
        }
        StringJoiner clause = new StringJoiner(", ", " ORDER BY ", "");
        for (Ordering.Key key : plan.ordering().keys()) {
            SourceColumn declared = plan.columns().get(key.column());
            DbColumn column = chosen.get(key.column());
            Type real = dialect.typeOf(column);
            boolean alike = real.kind() == declared.type().kind()
                    || (real.isExactNumber() && declared.type().isExactNumber());
            Optional<String> item = alike && !declared.trim() && key.collation().equals(Collation.BINARY)
                    ? dialect.orderBy(column, key.descending(), connection)
                    : Optional.empty();
            if (item.isEmpty()) {
                return item;
            }
            clause.add(item.get());
        }
        return Optional.of(clause.toString());
    }

    private void disconnect() {
        if (stream != null) {
            stream.close();
            stream = null;
        }
        reading.close();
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
