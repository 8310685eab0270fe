package dev.tributary.jdbc.write;

import dev.tributary.component.errors.ErrorPolicy;
import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.data.Vector;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.jdbc.sql.BoundSql;
import dev.tributary.jdbc.sql.TableName;
import dev.tributary.jdbc.transactions.Database;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.commit.Resource;
import dev.tributary.spec.Expanded;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Sends a batch of statements for each batch of rows. */
final class SqlCommandOperator extends SpoolingWriter {
    private static final int MOST_VALUES_SHOWN = 8;

    private final SqlCommand command;
    private final SqlCommand.Bound bound;
    private final JdbcDialect dialect;
    private final RowStatement statement;
    private final int[] shown;
    private final boolean givesChangedRows;
    private final Runs runs;
    private final ErrorPolicy policy;
    private boolean begun;

    SqlCommandOperator(
            SqlCommand command,
            SqlCommand.Bound bound,
            Schema input,
            Database database,
            Position position,
            OperatorContext context) {
        super(input, database, position, context);
        this.command = command;
        this.bound = bound;
        dialect = database.dialect();
        flow.lease().expect(bound.sql());
        int[] sources = bound.sources().stream().mapToInt(Integer::intValue).toArray();
        statement = new RowStatement(
                connection,
                bound.sql().taking(bound.types()),
                sources,
                prepared -> dialect.setters(bound.types(), prepared));
        Schema chosen = bound.chosen().schema();
        shown = IntStream.of(sources)
                .filter(source -> source < chosen.size())
                .distinct()
                .limit(MOST_VALUES_SHOWN)
                .toArray();
        givesChangedRows = bound.sql().givesChangedRows();
        runs = new Runs(connection, dialect);
        policy = new ErrorPolicy(command.errors(), chosen, context);
    }

    @Override
    String action() {
        return "run its statement";
    }

    @Override
    public boolean mayHaveWritten(Table table) {
        return begun && bound.sql().mayWrite(table);
    }

    /** What a procedure writes cannot be told, and so is taken to have rows. */
    @Override
    protected List<Resource.Target> targets() throws SQLException {
        BoundSql sql = bound.sql();
        if (sql.isIdempotent()) {
            return List.of();
        }
        List<Resource.Target> targets = new ArrayList<>();
        List<String> names = sql.calls() ? List.of() : sql.writtenTables();
        for (String name : names) {
            Optional<Table> table = find(name);
            if (table.isPresent()) {
                targets.add(targetOf(table.get()));
            }
        }
        if (targets.isEmpty() || targets.size() < names.size()) {
            String identity = database.identity() + " " + sql.code();
            targets.add(new Resource.Target(identity, "perhaps a table that its sql-command writes", true));
        }
        return targets;
    }

    private Optional<Table> find(String name) throws SQLException {
        try {
            return TableName.parse(Expanded.of(name)).find(connection, dialect);
        } catch (Mistake noTable) {
            return Optional.empty();
        }
    }

    @Override
    void write(Batch input) throws SQLException {
        if (!begun && bound.sql().calls()) {
            flow.followCommits();
        }
        begun = true;
        int size = input.size();
        Vector[] repeated = bound.constants().stream()
                .map(one -> one.gather(new int[size], size))
                .toArray(Vector[]::new);
        Batch rows = bound.chosen().apply(input).plus(new Batch(size, repeated));
        List<RowFault> faults = new ArrayList<>();
        Runs.Sender sender = (from, to) -> tally(execute(rows.slice(from, to)), rows, from, faults);
        runs.send(size, sender, statement::close, (row, reason) -> {
            faults.add(fault(
                    rows,
                    row,
                    ErrorCode.REFUSED,
                    "was refused: " + dialect.errors().reason(reason)));
            return command.errors().redirects();
        });
        policy.judge(input, faults).emitRejected(input, context, 0);
    }

    private int[] execute(Batch rows) throws SQLException {
        if (!givesChangedRows) {
            return statement.run(rows);
        }
        // In a batch, drivers refuse a statement that gives rows, or count none.
        int[] counts = new int[rows.size()];
        for (int row = 0; row < counts.length; row++) {
            PreparedStatement alone = statement.bind(rows, row);
            counts[row] = (int) dialect.drain(alone, alone.execute(), changed ->
                    (long) Sql.list(changed, one -> 1).size());
        }
        return counts;
    }

    private void tally(int[] counts, Batch rows, int first, List<RowFault> faults) {
        for (int at = 0; command.mustChange() && at < counts.length; at++) {
            if (counts[at] < 0) {
                throw RunFailure.other(
                        "the driver does not say how many rows the statement changed. Remove must-change, or the url's option that sends statements in bulk.");
            }
            if (counts[at] == 0) {
                faults.add(fault(rows, first + at, ErrorCode.NO_MATCH, "changed no row"));
            }
        }
        context.count(
                "rows changed",
                IntStream.of(counts).filter(count -> count > 0).asLongStream().sum());
        context.count(
                "statements that changed no row",
                IntStream.of(counts).filter(count -> count == 0).count());
    }

    private RowFault fault(Batch rows, int row, ErrorCode code, String outcome) {
        String values = TextFormatter.describe(bound.chosen().schema(), shown, rows, row);
        String message = "the statement " + (shown.length == 0 ? "" : "for (" + values + ") ") + outcome;
        return new RowFault(row, RowFault.WHOLE_ROW, code, message, null);
    }

    @Override
    void finish() {
        policy.finish();
        statement.close();
    }

    @Override
    public void close() {
        statement.close();
        super.close();
    }
}
