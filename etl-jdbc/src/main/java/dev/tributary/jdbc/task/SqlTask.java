package dev.tributary.jdbc.task;

import dev.tributary.database.ComputedSql;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import dev.tributary.jdbc.connection.JdbcConnection;
import dev.tributary.jdbc.dialect.Arguments;
import dev.tributary.jdbc.sql.BoundSql;
import dev.tributary.jdbc.sql.Commits;
import dev.tributary.jdbc.sql.SqlScript;
import dev.tributary.jdbc.transactions.Database;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Columns;
import dev.tributary.plan.FilePath;
import dev.tributary.plan.Scope;
import dev.tributary.plan.Task;
import dev.tributary.spec.Body;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Fixed;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Doc("Runs statements in one transaction.")
@Element("sql")
public record SqlTask(
        @Doc(JdbcConnection.DOC) String connection,

        @Doc("A file with the statements, in place of the element's text.") @Nullable
        FilePath file,

        @Doc(ComputedSql.DOC) @Nullable ComputedSql expression,

        @Doc("The file's encoding. A byte-order mark overrides it.") @Default("UTF-8")
        Charset encoding,

        @Doc("Whether to cut the text into statements, or to send it whole.") @Default("statements")
        Split split,

        @Doc("The variables to fill from the only row that the last statement gives.") @Nullable
        Variables into,

        @Doc(
                "The result's column for each variable of `into`, by name or by position from 1. By default, all in order.")
        @Nullable
        Columns columns,

        @Doc("Whether `into` takes the first of several rows, instead of failing.") @Default("false")
        boolean firstRow,

        @Doc("Whether each statement commits by itself, for those that no transaction may hold, such as `VACUUM`.")
        @Default("false")
        boolean autoCommit,

        @Doc("The statements, with `:name` for the value of a parameter or variable.") @Body
        String text)
        implements Task {
    public enum Split {
        STATEMENTS,
        NONE
    }

    @Fixed
    public record Variables(List<String> names) {
        public static Variables parse(String text) {
            List<String> names =
                    Arrays.stream(text.split(",", -1)).map(String::strip).toList();
            if (names.contains("") || Set.copyOf(names).size() < names.size()) {
                throw new Mistake("a name is missing or repeated. Write it like into=\"total, latest\".");
            }
            return new Variables(names);
        }
    }

    public SqlTask {
        if (columns != null
                && (into == null || into.names.size() != columns.items().size())) {
            throw new Mistake("columns must have one column for each variable of into. Make them agree.");
        }
        if (expression != null && (file != null || !text.isBlank())) {
            throw new Mistake("it has an expression and other SQL too. Remove one.");
        }
        if (expression == null && (file == null) == text.isBlank()) {
            throw new Mistake(
                    file == null
                            ? "it has no SQL. Write statements as its text, or name a file."
                            : "it has both file and text. Remove one.");
        }
    }

    @Override
    public Action bind(Binder binder) {
        Scope scope = binder.scope();
        List<String> variables = into == null ? List.of() : into.names;
        Mistake.mapAll(variables, scope::typeToAssign);
        Database database = JdbcConnection.named(connection, binder);
        String sql = expression != null
                ? expression.text(binder)
                : file == null ? text : ScriptFile.read(file, encoding, binder);
        List<BoundSql> statements =
                new SqlScript(sql, database.dialect(), scope::hasVariable).statements(split == Split.STATEMENTS);
        if (binder.transaction() != null) {
            Mistake.throwIfAny(statements.stream()
                    .flatMap(statement -> Commits.objectionTo(statement).stream())
                    .toList());
        }
        if (statements.isEmpty() && into != null) {
            throw new Mistake(
                    "its SQL is only comments, so nothing fills " + Wording.list(variables) + ". Add a query.");
        }
        List<Arguments> arguments = Mistake.mapAll(statements, statement -> statement.arguments(scope));
        if (binder.mayConnect()) {
            statements.stream()
                    .filter(BoundSql::mayDefine)
                    .forEach(statement -> database.expectDefinition(statement.written()));
        }
        return session ->
                new ScriptRun(this, database, variables, scope, session.log()).run(statements, arguments, binder);
    }

    /** Until {@link ScriptRun} says otherwise, so that a kill before its first statement leaves no doubt. */
    @Override
    public boolean isSafeToRepeat() {
        return true;
    }

    @Override
    public boolean canBeUndone() {
        return !autoCommit;
    }
}
