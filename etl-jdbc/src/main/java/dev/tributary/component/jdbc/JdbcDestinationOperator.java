package dev.tributary.component.jdbc;

import dev.tributary.connection.jdbc.Database;
import dev.tributary.connection.jdbc.Dialect;
import dev.tributary.connection.jdbc.FlowConnection;
import dev.tributary.connection.jdbc.Table;
import dev.tributary.data.Batch;
import dev.tributary.data.Schema;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.Projection;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.spill.Spool;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Writes rows as they come while it has the turn on its connection, and spools them while it has not. */
final class JdbcDestinationOperator implements Operator, TableChanger {
    private final JdbcDestination destination;
    private final Database database;
    private final OperatorContext context;
    private final FlowConnection flow;
    private final FlowConnection.Writing writing;
    private final Mapping mapping;
    private final TableWriter writer;
    private final Spool waiting;
    private boolean begun;
    private boolean emptied;
    /** The rows that a table to be replaced had before other writers began; -1 if none goes first. */
    private long rowsAtFirst = -1;

    private interface Work {
        void run() throws SQLException;
    }

    JdbcDestinationOperator(
            JdbcDestination destination,
            Schema input,
            Projection chosen,
            Database database,
            Position position,
            OperatorContext context) {
        this.destination = destination;
        this.database = database;
        this.context = context;
        flow = FlowConnection.of(database, context);
        Dialect dialect = database.dialect();
        try {
            Connection connection = flow.connection();
            if (destination.create()
                    && destination.table().find(connection, dialect).isEmpty()) {
                TableUpkeep.create(
                        destination.table(), chosen.schema(), destination.keyOf(chosen.schema()), database, context);
            }
            mapping = new Mapping(
                    destination,
                    chosen.schema(),
                    dialect.loading(destination.table().require(connection, dialect), connection));
            writer = new TableWriter(destination, chosen, mapping, this::orderAdvice, context);
        } catch (SQLException failure) {
            throw database.failure("write table " + destination.table(), failure);
        } catch (Mistake mistake) {
            throw RunFailure.other(String.join(" ", mistake.messages()));
        }
        waiting = new Spool(input.types(), context.resources());
        writing = flow.write(context, position, this);
    }

    @Override
    public void accept(int input, Batch batch) {
        if (waiting.size() == 0 && writing.takeTurn()) {
            attempt(() -> write(batch));
        } else {
            waiting.add(batch);
        }
    }

    @Override
    public boolean advance() {
        writing.awaitTurn();
        Batch batch = waiting.poll();
        attempt(batch == null ? this::finish : () -> write(batch));
        return batch != null;
    }

    @Override
    public void pause() {
        attempt(writer::settle);
    }

    @Override
    public void beforeAnyWrite(FlowConnection.Writer first) {
        if (replaces() && !(first instanceof JdbcDestinationOperator other && other.replaces())) {
            attempt(() -> rowsAtFirst = TableUpkeep.count(mapping.loading()));
        }
    }

    private boolean replaces() {
        return destination.mode() == JdbcDestination.Mode.REPLACE;
    }

    @Override
    public boolean mayHaveWritten(Table other) {
        return begun && table().sql().equals(other.sql());
    }

    /** What to do about a row that lacks its parent, if the parents are written later. */
    private String orderAdvice() throws SQLException {
        List<JdbcDestinationOperator> all = flow.writers(JdbcDestinationOperator.class);
        for (JdbcDestinationOperator later : all.subList(all.indexOf(this) + 1, all.size())) {
            if (destination.mode() != JdbcDestination.Mode.DELETE
                    && later.destination.mode().inserts()
                    && mapping.loading().refersTo(later.table())) {
                return ". Destinations are written in document order, so move the one for " + later.table()
                        + " above this one";
            }
        }
        return "";
    }

    private void write(Batch batch) throws SQLException {
        begin();
        writer.add(batch);
    }

    /** Tables are emptied from the last destination up, so that children go before their parents. */
    private void begin() throws SQLException {
        if (!begun && replaces()) {
            List<JdbcDestinationOperator> full = flow.writers(JdbcDestinationOperator.class).stream()
                    .filter(other -> other.replaces() && !other.emptied)
                    .toList();
            for (JdbcDestinationOperator other : full) {
                other.requireNothingWritten();
            }
            for (int at = full.size() - 1; at >= 0; at--) {
                TableUpkeep.empty(full.get(at).mapping.loading());
                full.get(at).emptied = true;
            }
        }
        begun = true;
    }

    /** Only counting shows what came by way of a trigger or a view. */
    private void requireNothingWritten() throws SQLException {
        if (flow.writers(TableChanger.class).stream().anyMatch(earlier -> earlier.mayHaveWritten(table()))
                || (rowsAtFirst >= 0 && TableUpkeep.count(mapping.loading()) > rowsAtFirst)) {
            throw RunFailure.other(
                    "replacing " + table()
                            + " would delete the rows that an earlier destination, scd or sql-command wrote to it, or may have, perhaps through a trigger or a view. Put mode=\"replace\" on the first that writes it, or move this destination above them.");
        }
    }

    private void finish() throws SQLException {
        begin();
        long written = writer.finish();
        switch (destination.mode()) {
            case REPLACE -> {
                if (written == 0 && !destination.allowEmpty()) {
                    writer.requireNoRefusal();
                    throw RunFailure.data(
                            null,
                            "there are no rows to replace " + table()
                                    + " with, which often means that a source is broken. Set allow-empty=\"true\" if the table may be left empty.");
                }
            }
            case UPSERT -> {
                context.count("rows updated", written - writer.unmatched());
                context.count("rows inserted", writer.unmatched());
            }
            case UPDATE, DELETE -> context.count("rows whose key is not in the table", writer.unmatched());
            case APPEND -> {}
        }
        for (Mapping.Pair pair : mapping.pairs()) {
            if (pair.inserted() && pair.target().column().identity()) {
                mapping.loading().catchUp(pair.target().column()).ifPresent(flow::afterCommit);
            }
        }
        writer.close();
        writing.finish();
    }

    private Table table() {
        return mapping.loading().table();
    }

    private void attempt(Work work) {
        try {
            work.run();
        } catch (SQLException failure) {
            throw database.failure("write " + table(), failure);
        }
    }

    @Override
    public void close() {
        writer.close();
        waiting.close();
    }
}
