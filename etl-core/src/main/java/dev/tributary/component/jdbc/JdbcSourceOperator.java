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
import dev.tributary.connection.jdbc.Relation;
import dev.tributary.connection.jdbc.ResultBatches;
import dev.tributary.connection.jdbc.Statements;
import dev.tributary.connection.jdbc.Table;
import dev.tributary.data.Batch;
import dev.tributary.data.Collation;
import dev.tributary.data.KeyEncoder;
import dev.tributary.data.Ordering;
import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.sort.ExternalSort;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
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
    private final SourcePlan plan;
    private final SourceOutput output;
    private final OperatorContext context;
    private final FlowConnection.Reading reading;
    private @Nullable PreparedStatement statement;
    private @Nullable Cursor cursor;
    private @Nullable ExternalSort sort;
    private boolean exhausted;
    private long rowsRead;

    private record Cursor(ResultSet rows, ResultBatches batches) {}

    JdbcSourceOperator(
            JdbcSource source,
            Relation relation,
            String origin,
            SourcePlan plan,
            SourceOutput output,
            OperatorContext context) {
        this.source = source;
        this.relation = relation;
        this.origin = origin;
        this.plan = plan;
        this.output = output;
        this.context = context;
        dialect = relation.database().dialect();
        reading = FlowConnection.of(relation.database(), context).read(context);
    }

    @Override
    public boolean advance() {
        if (exhausted) {
            return emitSorted();
        }
        try {
            if (cursor == null) {
                cursor = open();
            }
            List<RowFault> faults = new ArrayList<>();
            Batch batch = cursor.batches.next(cursor.rows, faults);
            if (batch == null) {
                exhausted = true;
                disconnect();
                output.finish();
                return sort != null;
            }
            pass(batch, faults);
            return true;
        } catch (SQLException failure) {
            throw relation.database().failure("read " + relation, failure);
        } catch (Mistake mistake) {
            throw RunFailure.other(String.join(" ", mistake.messages()));
        }
    }

    private void pass(Batch batch, List<RowFault> faults) {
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

    private Cursor open() throws SQLException {
        Connection connection = reading.connection();
        Optional<String> order = Optional.empty();
        String sql;
        if (relation.table() == null) {
            sql = requireNonNull(relation.query()).prepared();
        } else {
            Table table = relation.table().require(connection, dialect);
            List<DbColumn> chosen = Mistake.mapAll(plan.namesAtSource(), table::column);
            order = orderClause(chosen, connection);
            sql = "SELECT "
                    + chosen.stream()
                            .map(column -> dialect.quote(column.name()))
                            .distinct()
                            .collect(joining(", ")) + " FROM " + table.sql() + order.orElse("");
        }
        if (source.orderBy() != null && order.isEmpty()) {
            sort = new ExternalSort(plan.schema().types(), context.resources());
        }
        statement = reading.prepare(relation, sql);
        ResultSet rows = statement.executeQuery();
        List<DbColumn> found = DbColumn.of(rows.getMetaData());
        List<ResultBatches.Field> fields = Mistake.mapAll(
                plan.columns(),
                column -> new ResultBatches.Field(
                        DbColumn.named(column.nameAtSource(), found, relation.toString()),
                        column.type(),
                        column.format(),
                        column.trim()));
        return new Cursor(
                rows, new ResultBatches(fields, dialect, context.resources().limits()));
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
        Statements.abandon(statement, exhausted);
        statement = null;
        reading.close();
    }

    @Override
    public void close() {
        disconnect();
        if (sort != null) {
            sort.close();
        }
    }
}
