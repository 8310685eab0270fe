package dev.tributary.jdbc.write;

import dev.tributary.component.errors.ErrorOptions;
import dev.tributary.component.errors.RefusalOptions;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import dev.tributary.jdbc.connection.JdbcConnection;
import dev.tributary.jdbc.sql.BoundSql;
import dev.tributary.jdbc.sql.SqlScript;
import dev.tributary.jdbc.transactions.Database;
import dev.tributary.plan.Columns;
import dev.tributary.plan.Component;
import dev.tributary.plan.ComponentBinder;
import dev.tributary.plan.Input;
import dev.tributary.plan.Node;
import dev.tributary.plan.Port;
import dev.tributary.plan.Projection;
import dev.tributary.plan.Scope;
import dev.tributary.spec.Body;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Group;
import dev.tributary.spec.WritesDatabase;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

@Doc("Runs a statement for each row, in the transaction that all the flow's writers on its connection share.")
@Element("sql-command")
@WritesDatabase
public record SqlCommand(
        @Doc(Input.DOC) @Default(Input.ABOVE) Input input,
        @Doc(JdbcConnection.DOC) String connection,

        @Doc("The columns that the statement can name; `as` gives one a plain name.") @Default(Columns.ALL)
        Columns columns,

        @Doc("Whether it is a row error if the statement changes no row.") @Default("false")
        boolean mustChange,

        @Group(listedAs = RefusalOptions.class) ErrorOptions errors,

        @Doc("The statement, with `:name` for the value of a column, a parameter or a variable.") @Body
        String text)
        implements Component {
    /**
     * The statement with what each of its ?s takes: a chosen column by its index, or else a parameter or a variable, whose
     * index is past those and whose value is among the {@code constants}.
     */
    record Bound(BoundSql sql, Projection chosen, List<Integer> sources, List<Type> types, List<Vector> constants) {}

    public SqlCommand {
        if (text.isBlank()) {
            throw new Mistake("it has no SQL. Write a statement as its text.");
        }
        RefusalOptions.require(errors);
    }

    @Override
    public Node bind(ComponentBinder binder) {
        Port rows = binder.resolve(input);
        Projection chosen = columns.resolve(rows.schema());
        Schema schema = chosen.schema();
        Scope scope = binder.scope();
        Database database = JdbcConnection.named(connection, binder);
        BoundSql sql = new SqlScript(
                        text, database.dialect(), name -> schema.find(name) >= 0 || scope.hasVariable(name))
                .single();
        checkVerb(sql);
        List<Type> types = Mistake.mapAll(sql.names(), name -> typeOf(name, schema, scope));
        List<Integer> sources = new ArrayList<>();
        List<Vector> constants = new ArrayList<>();
        for (String name : sql.names()) {
            int column = schema.find(name);
            sources.add(column >= 0 ? column : schema.size() + constants.size());
            if (column < 0) {
                constants.add(BoundSql.valueOf(name, scope));
            }
        }
        Database.checkIfConnected(
                binder,
                "the statement on line " + binder.position().line(),
                () -> database.inspect(binder, "", open -> countParameters(sql, open)));
        Bound bound = new Bound(sql, chosen, sources, types, constants);
        return errors.addOutput(Node.builder().reading(rows), rows.schema(), rows.ordering())
                .runBy(context ->
                        new SqlCommandOperator(this, bound, rows.schema(), database, binder.position(), context));
    }

    /** That has the database check the statement without running it. */
    private static int countParameters(BoundSql sql, Connection connection) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql.prepared())) {
            return statement.getParameterMetaData().getParameterCount();
        }
    }

    private static void checkVerb(BoundSql sql) {
        String verb = sql.written().replaceFirst("^\\W+", "").split("\\W", 2)[0].toUpperCase(Locale.ROOT);
        if (verb.equals("SELECT")) {
            throw new Mistake(
                    "a query's rows would be lost. Use a <lookup> to read for each row, or CALL to run a procedure.");
        }
        // Databases commit at too many statements to list them, so only those known to work on rows may run.
        if (!verb.matches("INSERT|UPDATE|DELETE|MERGE|REPLACE|UPSERT|WITH|CALL|EXEC|EXECUTE|DO|IF|DECLARE")) {
            throw new Mistake(verb + " could end the data flow's transaction. Run it in a <sql> task.");
        }
    }

    private static Type typeOf(String name, Schema schema, Scope scope) {
        int column = schema.find(name);
        boolean isValue = scope.hasVariable(name) || name.startsWith("env.");
        if (column >= 0 && isValue) {
            throw new Mistake(":" + name
                    + " is both a column and a parameter or variable. Rename the column with columns=\"...\".");
        }
        if (column < 0 && !isValue) {
            throw Mistake.aboutColumns(
                    ":" + name + " is no column, parameter or variable. " + Wording.suggest(name, schema.names()));
        }
        return isValue ? BoundSql.typeOf(name, scope) : schema.type(column);
    }
}
