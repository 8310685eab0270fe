package dev.tributary.jdbc.write;

import dev.tributary.data.Batch;
import dev.tributary.data.Schema;
import dev.tributary.diagnostic.Position;
import dev.tributary.jdbc.transactions.Database;
import dev.tributary.jdbc.transactions.FlowWriter;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.spill.Spool;
import java.sql.SQLException;

/** Writes rows as they come while it has the turn on its connection, and spools them while it has not. */
abstract class SpoolingWriter extends FlowWriter {
    private final Spool waiting;

    SpoolingWriter(Schema input, Database database, Position position, OperatorContext context) {
        super(database, position, context);
        waiting = new Spool(input.types(), context.resources());
    }

    /** What it does, as a message has it after "cannot". */
    abstract String action();

    abstract void write(Batch batch) throws SQLException;

    abstract void finish() throws SQLException;

    @Override
    public final void accept(int input, Batch batch) {
        if (waiting.size() == 0 && takeTurn()) {
            database.run(action(), () -> write(batch));
        } else {
            waiting.add(batch);
        }
    }

    @Override
    public final boolean advance() {
        awaitTurn();
        Batch batch = waiting.poll();
        database.run(action(), batch == null ? this::finish : () -> write(batch));
        if (batch == null) {
            passTurn();
        }
        return batch != null;
    }

    @Override
    public void close() {
        waiting.close();
    }
}
