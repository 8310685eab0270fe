package dev.tributary.component.jdbc;

import dev.tributary.component.source.SourceColumn;
import dev.tributary.connection.jdbc.Dialect;
import dev.tributary.connection.jdbc.FlowConnection;
import dev.tributary.connection.jdbc.FlowReader;
import dev.tributary.connection.jdbc.Relation;
import dev.tributary.connection.jdbc.ResultBatches;
import dev.tributary.connection.jdbc.ResultStream;
import dev.tributary.data.Batch;
import dev.tributary.database.ReferenceTable.Match;
import dev.tributary.database.StoredReference;
import dev.tributary.runtime.OperatorContext;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A table or a query as a lookup's reference, as it was before the data flow. */
final class DatabaseReference implements StoredReference {
    private final OperatorContext context;
    private final Relation relation;
    private final List<SourceColumn> declared;
    private final Match match;
    private final FlowReader reading;
    private @Nullable DatabaseRows rows;

    private @Nullable ResultStream all;

    DatabaseReference(OperatorContext context, Relation relation, List<SourceColumn> declared, Match match) {
        this.context = context;
        this.relation = relation;
        this.declared = declared;
        this.match = match;
        reading = FlowConnection.of(relation.database(), context).read(relation, context);
    }

    @Override
    public @Nullable Batch next() {
        try {
            DatabaseRows wanted = rows();
            if (all == null) {
                all = new ResultStream(reading, wanted.selectAll(), columns -> wanted.batches);
            }
            ResultBatches.Fetched fetched = all.next();
            return fetched == null ? null : wanted.convert(fetched);
        } catch (SQLException failure) {
            throw relation.database().failure("read " + relation, failure);
        }
    }

    @Override
    public void fetch(Batch asking, Consumer<Batch> consumer) throws CannotNarrow {
        Dialect dialect = relation.database().dialect();
        try {
            KeyFilter filter = new KeyFilter(match, declared, rows()::foundFor, dialect);
            if (relation.query() != null && !reading.canRecover()) {
                throw new CannotNarrow(
                        "without savepoints, the database could not go on if it refused the query as a subquery");
            }
            reading.mark();
            for (int from = 0; from < asking.size(); from += filter.mostKeys()) {
                fetch(asking.slice(from, Math.min(asking.size(), from + filter.mostKeys())), filter, consumer);
            }
            reading.unmark();
        } catch (SQLException failure) {
            if (dialect.isFatal(failure)) {
                throw relation.database().failure("read " + relation, failure);
            }
            // Not every query can be a subquery, nor every text be sent.
            try {
                if (!reading.canRecover()) {
                    throw failure;
                }
                reading.recover();
            } catch (SQLException broken) {
                throw relation.database()
                        .failure("read " + relation, dialect.isLostConnection(broken) ? broken : failure);
            }
            throw new CannotNarrow("the database refused to select by key: " + dialect.reason(failure));
        }
    }

    private void fetch(Batch asking, KeyFilter filter, Consumer<Batch> consumer) throws SQLException, CannotNarrow {
        try (PreparedStatement some = reading.prepare(rows().selectWhere(filter.sql(asking.size())))) {
            filter.bind(asking, some, relation.arguments().size());

            ResultSet selected = some.executeQuery();
            for (Batch batch = rows().next(selected); batch != null; batch = rows().next(selected)) {
                consumer.accept(batch);
            }
        }
    }

    private DatabaseRows rows() throws SQLException {
        if (rows == null) {
            rows = new DatabaseRows(
                    relation,
                    declared,
                    match,
                    reading.connection(),
                    context.resources().limits());
        }
        return rows;
    }

    @Override
    public void close() {
        if (all != null) {
            all.close();
            all = null;
        }
        reading.close();
    }
}
