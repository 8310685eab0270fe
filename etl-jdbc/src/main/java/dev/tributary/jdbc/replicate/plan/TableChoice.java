package dev.tributary.jdbc.replicate.plan;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.jdbc.dialect.Arguments;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.sql.BoundSql;
import dev.tributary.jdbc.sql.SqlLexer;
import dev.tributary.jdbc.sql.SqlScript;
import dev.tributary.jdbc.sql.TableName;
import dev.tributary.jdbc.write.JdbcDestination;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Columns;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Unexpanded;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

@Doc("A table to copy, and what differs for it.")
@Element("table")
public record TableChoice(
        Position position,

        @Doc("The table or view of the source: `orders`, `sales.orders`, `[Order Details]`.")
        TableName name,

        @Doc("The name of its copy, which may have a schema.") @Nullable
        TableName as,

        @Doc("The columns that tell its rows apart. By default, its primary key.")
        JdbcDestination.@Nullable Key key,

        @Doc("Its cursor, in place of the task's. If it is empty, the rows are replaced.") @Nullable
        String cursor,

        @Doc("A condition in the source's SQL, with `:name` for the value of a parameter or variable.") @Nullable
        Unexpanded where,

        @Doc(Columns.DOC) @Default(Columns.ALL) Columns columns) {

    private static final Pattern MARK = Pattern.compile("\\?\\??");

    public TableChoice {
        if (TablePatterns.requireTwoParts(name).parts().stream().anyMatch(TablePatterns::hasWildcard)) {
            throw new Mistake("its name has a wildcard, but it stands for one table. Put patterns in tables=\"...\".");
        }
        if (as != null) {
            TablePatterns.requireTwoParts(as);
        }
    }

    /** Its {@code where} with each value as a literal, since COPY takes no parameters. Empty if it has a mistake. */
    public Optional<String> filter(JdbcDialect dialect, Binder task) {
        if (where == null) {
            return Optional.empty();
        }
        Binder binder = task.at(position, "table", name.toString());
        return Optional.ofNullable(binder.attempt(() -> {
            BoundSql sql = new SqlScript(where.text(), dialect, binder.scope()::hasVariable).single();
            sql.requireOnlyReading();
            Arguments arguments = sql.arguments(binder.scope());
            StringBuilder filled = new StringBuilder();
            int copied = 0;
            int next = 0;
            for (Matcher mark = MARK.matcher(SqlLexer.codeOf(sql.prepared(), dialect));
                    mark.find();
                    copied = mark.end()) {
                filled.append(sql.prepared(), copied, mark.start());
                filled.append(mark.group().length() > 1 ? "?" : literal(arguments, next++, dialect));
            }
            return filled + sql.prepared().substring(copied);
        }));
    }

    private static String literal(Arguments arguments, int at, JdbcDialect dialect) {
        Type type = arguments.types().get(at);
        Vector value = arguments.values().get(at);
        return value.isNull(0)
                ? "NULL"
                : dialect.literal(type, TextFormatter.of(type).toString(value, 0));
    }
}
