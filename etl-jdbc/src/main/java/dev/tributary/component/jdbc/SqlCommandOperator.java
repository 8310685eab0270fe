package dev.tributary.component.jdbc;

import dev.tributary.component.errors.ErrorPolicy;
import dev.tributary.connection.jdbc.Argument;
import dev.tributary.connection.jdbc.BoundSql;
import dev.tributary.connection.jdbc.Database;
import dev.tributary.connection.jdbc.FlowConnection;
import dev.tributary.connection.jdbc.Setter;
import dev.tributary.connection.jdbc.Sql;
import dev.tributary.connection.jdbc.Statements;
import dev.tributary.connection.jdbc.Table;
import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.Projection;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.spill.Spool;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sends a batch of statements for each batch of rows, and spools the rows while another writer has the turn. */
final class SqlCommandOperator implements Operator, TableChanger {
    private static final int MOST_VALUES_SHOWN = 8;

    private final SqlCommand command;
    private final BoundSql sql;
    private final List<SqlCommand.Slot> slots;
    private final boolean givesChangedRows;
    private final Projection chosen;
    private final Database database;
    private final OperatorContext context;
    private final FlowConnection flow;
    private final FlowConnection.Writing writing;
    private final List<Type> types;
    private List<Setter> setters = List.of();
    private final Vector[] constants;
    private final Runs runs;
    private final ErrorPolicy policy;
    private final Spool waiting;
    private @Nullable PreparedStatement statement;
    private boolean begun;

    SqlCommandOperator(
            SqlCommand command,
            BoundSql sql,
            List<SqlCommand.Slot> slots,
            List<Type> types,
            Schema input,
            Projection chosen,
            Database database,
            Position position,
            OperatorContext context) {
        this.command = command;
        this.sql = sql;
        this.slots = slots;
        this.types = types;
        this.chosen = chosen;
        this.database = database;
        this.context = context;
        flow = FlowConnection.of(database, context);

        flow.expect(sql);
        givesChangedRows = sql.givesChangedRows(database.dialect());
        constants = new Vector[slots.size()];
        for (int at = 0; at < constants.length; at++) {
            Argument constant = slots.get(at).constant();
            constants[at] = constant == null ? Vector.allNull(1) : constant.toVector();
        }
        try {
            runs = new Runs(flow.connection(), database.dialect());
        } catch (SQLException failure) {
            throw database.failure("run its statement", failure);
        }
        policy = new ErrorPolicy(command.errors(), chosen.schema(), context);
        waiting = new Spool(input.types(), context.resources());
        writing = flow.write(context, position, this);
    }

    @Override
    public void accept(int input, Batch batch) {
        if (waiting.size() == 0 && writing.takeTurn()) {
            run(batch);
        } else {
            waiting.add(batch);
        }
    }

    @Override
    public boolean advance() {
        writing.awaitTurn();
        Batch batch = waiting.poll();
        if (batch != null) {
            run(batch);
            return true;
        }
        policy.finish();
        closeStatement();
        writing.finish();
        return false;
    }

    @Override
    public boolean mayHaveWritten(Table table) {
        return begun && sql.mayWrite(table);
    }

    private void run(Batch input) {
        Batch rows = chosen.apply(input);
        List<RowFault> faults = new ArrayList<>();
        try {
            if (!begun && sql.calls(database.dialect())) {
                flow.followCommits();
            }
            begun = true;
            runs.send(
                    rows.size(),
                    (from, to) -> tally(execute(rows, from, to), rows, from, faults),
                    this::closeStatement,
                    (row, reason) -> {
                        faults.add(fault(
                                rows,
                                row,
                                ErrorCode.REFUSED,
                                "was refused: " + database.dialect().reason(reason)));
                        return command.errors().redirects();
                    });
        } catch (SQLException failure) {
            throw database.failure("run its statement", failure);
        }
        policy.judge(input, faults).emitRejected(input, context, 0);
    }

    private int[] execute(Batch rows, int from, int to) throws SQLException {
        if (statement == null) {
            statement = flow.connection().prepareStatement(sql.prepared());
        }
        if (setters.size() < types.size()) {
            setters = database.dialect().setters(types, statement);
        }
        int[] counts = new int[to - from];
        for (int row = from; row < to; row++) {
            for (int at = 0; at < setters.size(); at++) {
                int column = slots.get(at).column();
                setters.get(at)
                        .set(statement, at + 1, column < 0 ? constants[at] : rows.column(column), column < 0 ? 0 : row);
            }
            if (givesChangedRows) {
                counts[row - from] = runAlone(statement);
            } else {
                statement.addBatch();
            }
        }
        return givesChangedRows ? counts : statement.executeBatch();
    }

    /** In a batch, drivers refuse a statement that gives rows, or count none. */
    private int runAlone(PreparedStatement alone) throws SQLException {
        return (int) Statements.drain(alone, alone.execute(), database.dialect(), changed ->
                (long) Sql.list(changed, row -> 1).size());
    }

    private void tally(int[] counts, Batch rows, int first, List<RowFault> faults) {
        long changed = 0;
        long idle = 0;
        for (int at = 0; at < counts.length; at++) {
            changed += Math.max(0, counts[at]);
            idle += counts[at] == 0 ? 1 : 0;
            if (command.mustChange() && counts[at] < 0) {
                throw RunFailure.other(
                        "the driver does not say how many rows the statement changed. Remove must-change, or the url's option that sends statements in bulk.");
            }
            if (command.mustChange() && counts[at] == 0) {
                faults.add(fault(rows, first + at, ErrorCode.NO_MATCH, "changed no row"));
            }
        }
        context.count("rows changed", changed);
        context.count("statements that changed no row", idle);
    }

    private RowFault fault(Batch rows, int row, ErrorCode code, String outcome) {
        int[] shown = slots.stream()
                .mapToInt(SqlCommand.Slot::column)
                .filter(column -> column >= 0)
                .distinct()
                .limit(MOST_VALUES_SHOWN)
                .toArray();
        String values =
                shown.length == 0 ? "" : "for (" + TextFormatter.describe(chosen.schema(), shown, rows, row) + ") ";
        return new RowFault(row, RowFault.WHOLE_ROW, code, "the statement " + values + outcome, null);
    }

    /** It is prepared anew if it is run again, since not every driver's statement survives a failure. */
    private void closeStatement() {
        Statements.closeQuietly(statement);
        statement = null;
    }

    @Override
    public void close() {
        closeStatement();
        waiting.close();
    }
}
