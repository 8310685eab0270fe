package dev.tributary.component.jdbc;

import dev.tributary.component.errors.ErrorOptions;
import dev.tributary.component.errors.RefusalOptions;
import dev.tributary.connection.jdbc.Argument;
import dev.tributary.connection.jdbc.BoundSql;
import dev.tributary.connection.jdbc.Database;
import dev.tributary.connection.jdbc.JdbcConnection;
import dev.tributary.connection.jdbc.SqlScript;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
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
import java.sql.PreparedStatement;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

@Doc("Runs a statement for each row, in the transaction that all the flow's writers on its connection share.")
@Element("sql-command")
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
    /** What one ? takes: a column by its index, or else the same value for every row. */
    record Slot(int column, @Nullable Argument constant) {}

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
        List<Slot> slots = Mistake.mapAll(sql.names(), name -> slotOf(name, schema, scope));
        List<Type> types = slots.stream()
                .map(slot -> slot.constant == null ? schema.type(slot.column) : slot.constant.type())
                .toList();
        if (binder.mayConnect()) {
            binder.attempt(() -> database.inspect(binder, "", open -> {
                try (PreparedStatement statement = open.prepareStatement(sql.prepared())) {
                    return statement.getParameterMetaData().getParameterCount();
                }
            }));
        } else if (!binder.isRunning()) {
            binder.unasked("the statement on line " + binder.position().line());
        }
        return errors.addOutput(Node.builder().reading(rows), rows.schema(), rows.ordering())
                .runBy(context -> new SqlCommandOperator(
                        this,
                        sql.taking(types, database.dialect()),
                        slots,
                        types,
                        rows.schema(),
                        chosen,
                        database,
                        binder.position(),
                        context));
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

    private static Slot slotOf(String name, Schema schema, Scope scope) {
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
        return new Slot(
                column,
                isValue
                        ? new BoundSql("", "", List.of(name), 1)
                                .arguments(scope)
                                .get(0)
                        : null);
    }
}
