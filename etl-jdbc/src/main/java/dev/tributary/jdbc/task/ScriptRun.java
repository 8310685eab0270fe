package dev.tributary.jdbc.task;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.Type;
import dev.tributary.data.convert.Converter;
import dev.tributary.data.text.TextStyle;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.jdbc.dialect.Arguments;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.TransactionCheck;
import dev.tributary.jdbc.pool.Lease;
import dev.tributary.jdbc.sql.BoundSql;
import dev.tributary.jdbc.sql.Commits;
import dev.tributary.jdbc.transactions.Database;
import dev.tributary.jdbc.transactions.FlowConnection;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Scope;
import dev.tributary.runtime.TaskThread;
import dev.tributary.runtime.commit.Resource;
import dev.tributary.runtime.commit.Transaction;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One run of a {@link SqlTask}. Its variables change only once it has committed. */
final class ScriptRun {
    private final SqlTask task;
    private final Database database;
    private final List<String> variables;
    private final Scope scope;
    private final Log log;
    private @Nullable List<@Nullable Object> values;
    private long changedRows;
    /** How many statements have begun. */
    private int begun;
    /** The first of those that may have changed a row, or -1. */
    private int firstChange = -1;

    private @Nullable TransactionCheck commits;

    ScriptRun(SqlTask task, Database database, List<String> variables, Scope scope, Log log) {
        this.task = task;
        this.database = database;
        this.variables = variables;
        this.scope = scope;
        this.log = log;
    }

    void run(List<BoundSql> statements, List<Arguments> arguments, Binder binder) {
        try (Transaction transaction = binder.begin()) {
            boolean onlyReads = onlyReads(statements);
            boolean takesReceipt = transaction.isGuarded() && !onlyReads && commitsOnlyAtItsEnd(statements);
            if (onlyReads || takesReceipt) {
                transaction.holdWholeTask();
            } else {
                transaction.actOutside();
            }
            if (takesReceipt) {
                runAll(
                        statements,
                        arguments,
                        FlowConnection.join(database, transaction).lease());
                transaction.enlist(this, Results.class, Results::new);
                transaction.commit();
            } else {
                runAndCommit(statements, arguments);
            }
        }
        log.info("  " + Wording.count(statements.size(), "statement") + ", " + Wording.count(changedRows, "row")
                + " changed");
    }

    /** A query whose result is not wanted is there for what its functions do. */
    private boolean onlyReads(List<BoundSql> statements) {
        BoundSql query = variables.isEmpty() || statements.size() != 1 ? null : statements.get(0);
        return query != null && !query.mayDoMoreThanRead() && !query.changesWithin();
    }

    private boolean commitsOnlyAtItsEnd(List<BoundSql> statements) {
        return !task.autoCommit()
                && statements.stream()
                        .noneMatch(statement -> statement.calls()
                                || statement.maySetUp()
                                || Commits.objectionTo(statement).isPresent());
    }

    private void runAndCommit(List<BoundSql> statements, List<Arguments> arguments) {
        try (Lease lease = database.lease()) {
            try {
                runAll(statements, arguments, lease);
                lease.commit();
            } catch (RunFailure failure) {
                RunFailure known = withWhatStands(failure, statements);
                throw commits == null ? known : commits.withWhatStands(known);
            }
        }
        assign();
    }

    /** The values for its variables, which a run that is resumed after the commit has too. */
    private final class Results implements Resource {
        @Override
        public Turn turn() {
            return Turn.VARIABLE;
        }

        @Override
        public String describe() {
            return Wording.list(variables);
        }

        @Override
        public Map<String, @Nullable Object> assignments() {
            Map<String, @Nullable Object> named = new HashMap<>();
            variables.forEach(name -> named.put(name, requireNonNull(values).get(named.size())));
            return named;
        }

        @Override
        public void prepare() {}

        @Override
        public void commit() {
            assign();
        }

        @Override
        public void close() {}
    }

    private void runAll(List<BoundSql> statements, List<Arguments> arguments, Lease lease) {
        String action = "begin";
        try {
            if (task.autoCommit()) {
                // Nothing tidies up after statements that commit by themselves.
                lease.retire();
                lease.connection().setAutoCommit(true);
            }
            statements.forEach(lease::expect);
            for (BoundSql statement : statements) {
                action = statements.size() == 1
                        ? "run the statement"
                        : "run statement " + (begun + 1) + ", on line " + statement.line() + " of "
                                + (task.file() == null ? "the SQL" : task.file());
                runNext(statement, arguments.get(begun), begun == statements.size() - 1 && !variables.isEmpty(), lease);
            }
        } catch (SQLException failure) {
            throw database.failure(action, failure);
        }
        if (!variables.isEmpty() && values == null) {
            throw RunFailure.other("its last statement is not a query, so nothing fills " + Wording.list(variables)
                    + ". End it with one.");
        }
    }

    private void runNext(BoundSql statement, Arguments arguments, boolean fills, Lease lease) throws SQLException {
        begun++;
        noteChange(statement.isBatchOfChanges());
        TransactionCheck earlierWork = TransactionCheck.NONE;
        boolean calls = statement.calls();
        if (calls && !task.autoCommit()) {
            if (commits == null) {
                commits = lease.transactions().followCommits();
            }
            // A procedure may roll back its own work, and a script may end its own transaction.
            if (firstChange >= 0 && Commits.objectionTo(statement).isEmpty()) {
                earlierWork = lease.follow();
            }
        }
        noteChange(calls);
        execute(statement, arguments, fills, lease);
        earlierWork.requireWhole(database.toString());
        if (task.autoCommit()) {
            lease.commit();
        }
        noteChange(changedRows > 0 || statement.changesWithin());
    }

    private void noteChange(boolean mayHaveChanged) {
        if (mayHaveChanged && firstChange < 0) {
            firstChange = begun - 1;
        }
    }

    /** Changes that a commit within the script has kept would be made twice by another try. */
    private RunFailure withWhatStands(RunFailure failure, List<BoundSql> statements) {
        if (firstChange < 0 || !failure.canBeTriedAgain()) {
            return failure;
        }
        String rows = " The rows that it changed before that ";
        if (task.autoCommit()) {
            return failure.perhapsDone(rows + "stay changed, since it has auto-commit.");
        }
        return statements.subList(firstChange, begun).stream()
                .filter(statement -> Commits.objectionTo(statement).isPresent())
                .findFirst()
                .map(statement -> failure.perhapsDone(rows + "may stay changed, since the statement on line "
                        + statement.line() + " can commit. Give that one a task of its own."))
                .orElse(failure);
    }

    /** Without values it is not prepared, since SQL Server drops a prepared statement's temporary tables when it ends. */
    private void execute(BoundSql sql, Arguments arguments, boolean fills, Lease lease) throws SQLException {
        TaskThread.stopIfCancelled();
        Connection connection = lease.connection();
        JdbcDialect dialect = database.dialect();
        String typed = sql.taking(arguments.types());
        try (Statement statement =
                arguments.isEmpty() ? connection.createStatement() : connection.prepareStatement(typed)) {
            lease.cancelOnInterrupt(statement::cancel);
            statement.setFetchSize(dialect.firstFetchSize());
            boolean isResult;
            if (!arguments.isEmpty() && statement instanceof PreparedStatement prepared) {
                arguments.bind(prepared, dialect);
                isResult = prepared.execute();
            } else {
                isResult = statement.execute(sql.written());
            }
            boolean areChanged = sql.givesChangedRows();
            changedRows += dialect.drain(statement, isResult, result -> {
                long rows = consume(result, fills, areChanged);
                return areChanged ? rows : 0;
            });
        }
    }

    /** Returns the number of rows that it read. */
    private long consume(ResultSet result, boolean fills, boolean counts) throws SQLException {
        try (result) {
            long rows = 0;
            if (fills) {
                values = onlyRow(result);
                rows++;
            }
            // A row's functions may run only when it is fetched.
            while ((!fills || (counts && task.firstRow())) && result.next()) {
                rows++;
            }
            return rows;
        }
    }

    private List<@Nullable Object> onlyRow(ResultSet result) throws SQLException {
        List<DbColumn> all = DbColumn.of(result.getMetaData());
        List<DbColumn> columns = task.columns() == null
                ? all
                : task.columns().items().stream()
                        .map(item -> find(item.source().written(), all))
                        .toList();
        if (columns.size() != variables.size()) {
            throw RunFailure.other("the query gives " + Wording.count(columns.size(), "column") + " for "
                    + Wording.count(variables.size(), "variable") + ". Give it one for each.");
        }
        if (!result.next()) {
            throw RunFailure.data(
                    null,
                    "the query gives no row, and into needs exactly one. An aggregate such as max() always gives one.");
        }
        List<@Nullable Object> row = new ArrayList<>();
        for (DbColumn column : columns) {
            String name = variables.get(row.size());
            Type type = scope.typeToAssign(name);
            Object value = database.dialect().getter(column, type).apply(result);
            try {
                row.add(database.dialect().converterTo(type, TextStyle.PLAIN).convert(value));
            } catch (BadValue fault) {
                throw RunFailure.data(
                        null,
                        "variable \"" + name + "\": " + fault.about(Converter.textOf(requireNonNull(value)))
                                + ". Give the variable a type that holds it, or cast it in the query.");
            }
        }
        if (!task.firstRow() && result.next()) {
            throw RunFailure.data(null, "the query gives more than one row, and into needs exactly one. Narrow it.");
        }
        return row;
    }

    private static DbColumn find(String wanted, List<DbColumn> columns) {
        for (int at = 0; at < columns.size(); at++) {
            if (columns.get(at).name().equalsIgnoreCase(wanted) || wanted.equals(Integer.toString(at + 1))) {
                return columns.get(at);
            }
        }
        throw RunFailure.other("the query gives no column \"" + wanted + "\". "
                + Wording.suggest(wanted, columns.stream().map(DbColumn::name).toList()));
    }

    private void assign() {
        try {
            for (int at = 0; at < variables.size(); at++) {
                scope.assign(variables.get(at), requireNonNull(values).get(at));
            }
        } catch (BadValue unchecked) {
            throw new IllegalStateException("a value was not brought to its variable's type", unchecked);
        }
    }
}
