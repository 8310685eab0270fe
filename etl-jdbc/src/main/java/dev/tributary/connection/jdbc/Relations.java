package dev.tributary.connection.jdbc;

import static java.util.Objects.requireNonNull;

import dev.tributary.database.Query;
import dev.tributary.database.TableOrQuery;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.plan.Binder;
import dev.tributary.spec.Expanded;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Binds the table or the query that an element reads. */
public final class Relations {
    /** A verb where a statement can begin. SQL Server's table variables and temporary tables are no one's data. */
    private static final Pattern CHANGE = Pattern.compile(
            "(?i)(?:^|[();])\\s*+(INSERT|UPDATE|DELETE|MERGE|REPLACE)\\s++(?!(?:INTO|FROM)\\s++[@#])[\\p{L}_']");

    private Relations() {}

    /** Checks the query's SQL and takes its values as they are now. It does not connect. */
    public static Relation of(TableOrQuery rows, Database database, Binder binder) {
        Query query = rows.query();
        boolean snapshot = rows.snapshot();
        if (query == null) {
            return new Relation(database, tableName(requireNonNull(rows.table())), null, List.of(), snapshot);
        }
        BoundSql sql = new SqlScript(query.text(binder), database.dialect(), binder.scope()::hasVariable).single();
        Matcher change =
                CHANGE.matcher(SqlLexer.codeOf(sql.written(), database.dialect().syntax()));
        if (change.find()) {
            throw new Mistake(
                    "its query changes data with " + change.group(1).toUpperCase(Locale.ROOT)
                            + ", which would be undone once the rows are read. Read with SELECT, and make the change with a destination, a <sql-command> or a <sql> task.");
        }
        List<Argument> arguments = sql.arguments(binder.scope());
        return new Relation(
                database,
                null,
                sql.taking(arguments.stream().map(Argument::type).toList(), database.dialect()),
                arguments,
                snapshot);
    }

    private static TableName tableName(Expanded table) {
        try {
            return TableName.parse(table);
        } catch (Mistake invalid) {
            throw new Mistake("table=\"" + table.text() + "\": " + invalid.getMessage());
        }
    }
}
