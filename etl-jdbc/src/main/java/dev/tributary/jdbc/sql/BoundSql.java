package dev.tributary.jdbc.sql;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.value.Values;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.dialect.Feature;
import dev.tributary.jdbc.dialect.Arguments;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.plan.Scope;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One statement.
 *
 * @param code as {@link SqlLexer#codeOf} gives it
 * @param prepared with a ? for each {@code :name}
 * @param names the name for each ?, in order
 * @param line where it begins in its script, from 1
 */
public record BoundSql(
        JdbcDialect dialect, String written, String code, String prepared, List<String> names, int line) {
    /** Quotes are searched too, for dynamic SQL. A false match costs only a new connection. */
    private static final Pattern SETS_UP =
            Pattern.compile("(?i)(?:^|;|/\\*M?!\\d*+)\\s*+(?:SET|PRAGMA|ATTACH|PREPARE|LOCK|ALTER\\s++SESSION)\\b"
                    + "|\\bSET\\s++\\w++\\s++[\\w'@\\[-]|\\b(?:USE|TEMP|TEMPORARY|VOLATILE|pg_temp|WITH\\s++HOLD|EXEC(?:UTE)?\\s++AS)\\b"
                    + "|#\\w|:=|\\bINTO\\s++@|set_config|session_context|advisory_lock|get_lock|getapplock");

    private static final Pattern CALLS =
            Pattern.compile("(?i)\\b(?:CALL|EXEC|EXECUTE)\\b|^\\s*+(?:DO|DECLARE|BEGIN\\s++(?!TRAN|WORK))\\b");
    private static final Pattern CHANGE = Pattern.compile("(?i)\\b(?:INSERT|UPDATE|DELETE|MERGE|REPLACE\\s++INTO)\\b");
    private static final Pattern ROUTINE = Pattern.compile(
            "(?i)\\s*+(?:CREATE|ALTER)\\s++(?:OR\\s++\\w++\\s++)?(?:PROC|PROCEDURE|FUNCTION|TRIGGER)\\b");
    /** A query of SQL Server's that only sets variables first. */
    private static final Pattern PREAMBLE = Pattern.compile(
            "(?is)(?!.*\\b(?:EXEC|EXECUTE|INSERT|UPDATE|DELETE|MERGE|INTO|CREATE|ALTER|DROP|TRUNCATE|SET\\s++(?!@|NOCOUNT))\\b)"
                    + "[\\s;]*+(?:SET\\s|DECLARE\\s++@).*");

    /** A verb where a statement can begin. SQL Server's table variables and temporary tables are no one's data. */
    private static final Pattern LEADING_CHANGE = Pattern.compile(
            "(?i)(?:^|[();])\\s*+(INSERT|UPDATE|DELETE|MERGE|REPLACE)\\s++(?!(?:INTO|FROM)\\s++[@#])[\\p{L}_']");

    private static final Pattern INNER_CHANGE = Pattern.compile("(?i)\\(\\s*+(?:INSERT|UPDATE|DELETE|MERGE)\\s");
    private static final Pattern GIVES_CHANGES = Pattern.compile(
            "(?i)\\bRETURNING\\b|\\bOUTPUT\\s++(?:INSERTED|DELETED|\\$action)\\b(?!(?s:.*)\\bINTO\\b)|\\b(?:FINAL|NEW|OLD)\\s++TABLE\\s*+\\(");

    private static final Pattern KEYED = Pattern.compile(
            "(?i)\\b(?:MERGE|ON\\s++(?:CONFLICT|DUPLICATE)|INSERT\\s++(?:OR\\s++)?(?:IGNORE|REPLACE)|NOT\\s++EXISTS)\\b");

    /** A column, and what it is set to. */
    private static final Pattern ASSIGNMENT =
            Pattern.compile("(?isU)(\\w++)[\"`\\]]?\\s*+([-+*/]?)=(.*?)(?=\\bWHERE\\b|,\\s*+[^\\s,=()]++\\s*+=|$)");

    /** In code, where a quoted name is a row of apostrophes. */
    private static final Pattern WRITTEN_TABLE = Pattern.compile(
            "(?iU)\\b(?:INSERT|MERGE|(?<!KEY\\s)UPDATE)\\s++(?:(?:INTO|ONLY)\\s++)?+(?!(?:SET|VALUES)\\b)([\\w$#@.']++)");

    /** Whether it might create or alter a table. */
    public boolean mayDefine() {
        return written.matches("(?is).*\\b(CREATE|ALTER|RENAME|RUNSCRIPT)\\b.*|(?!INSERT|MERGE|REPLACE).*\\bINTO\\b.*");
    }

    /** Whether it might leave something on its connection: a setting, a temporary table, a variable or a lock. */
    public boolean maySetUp() {
        return SETS_UP.matcher(written).find() || (!dialect.tidiesAfterProcedures() && calls());
    }

    /** Whether it runs a procedure or a block. */
    public boolean calls() {
        return CALLS.matcher(code).find() && !ROUTINE.matcher(code).lookingAt();
    }

    /** Whether it may be several statements, which fail one by one, and has one that changes rows. */
    public boolean isBatchOfChanges() {
        return (dialect.has(Feature.GO_SEPARATOR) || code.matches("(?s).*;\\s*+\\w.*"))
                && CHANGE.matcher(code).find()
                && !ROUTINE.matcher(code).lookingAt();
    }

    /** Whether it has a change within WITH, whose rows the database does not count. */
    public boolean changesWithin() {
        return INNER_CHANGE.matcher(code).find();
    }

    /** Throws a mistake if it is plain to see that this query changes data. */
    public void requireOnlyReading() {
        Matcher change = LEADING_CHANGE.matcher(code);
        if (change.find()) {
            throw new Mistake(
                    "its query changes data with " + change.group(1).toUpperCase(Locale.ROOT)
                            + ", which would be undone once the rows are read. Read with SELECT, and make the change with a destination, a <sql-command> or a <sql> task.");
        }
    }

    /** Whether the rows that it gives are those that it has changed, as with RETURNING. */
    public boolean givesChangedRows() {
        StringBuilder outermost = new StringBuilder();
        int depth = 0;
        for (int at = 0; at < code.length(); at++) {
            char next = code.charAt(at);
            outermost.append(depth == 0 ? next : ' ');
            depth += next == '(' ? 1 : next == ')' ? -1 : 0;
        }
        return GIVES_CHANGES.matcher(outermost).find();
    }

    /** The values that the names have now. At validation, one that is not known yet is NULL. */
    public Arguments arguments(Scope scope) {
        List<Type> types = Mistake.mapAll(names, name -> typeOf(name, scope));
        return new Arguments(
                types, names.stream().map(name -> valueOf(name, scope)).toList());
    }

    public static Type typeOf(String name, Scope scope) {
        return name.startsWith("env.") ? Type.STRING : scope.variable(name).type();
    }

    /** As a vector of one row. */
    public static Vector valueOf(String name, Scope scope) {
        Object value = name.startsWith("env.")
                ? requireNonNull(scope.valueOf(name)).text()
                : scope.variable(name).value();
        try {
            return Values.vectorOf(typeOf(name, scope), value);
        } catch (BadValue unchecked) {
            throw new IllegalArgumentException("a value is not of its own type", unchecked);
        }
    }

    /** Whether it might put values into the table. What a procedure writes cannot be told, so it might. */
    public boolean mayWrite(Table table) {
        String target =
                "\\b(?:INSERT|REPLACE|MERGE|UPDATE|UPSERT)\\b(?:(?!\\b(?:SELECT|VALUES|SET|USING)\\b)[^(])*?(?<!\\w)"
                        + Pattern.quote(table.name()) + "(?!\\w)";
        return Pattern.compile("(?isU)^\\W*(?:CALL|EXEC|EXECUTE|DO)\\b|" + target)
                .matcher(written)
                .find();
    }

    /** Whether a second run with the same values plainly changes nothing more: it inserts only by key, and adds to no column. */
    public boolean isIdempotent() {
        boolean inserts =
                code.matches("(?is).*\\bINSERT\\b.*") && !KEYED.matcher(code).find();
        boolean accumulates = ASSIGNMENT.matcher(prepared).results().anyMatch(BoundSql::buildsOnItself);
        return CHANGE.matcher(code).find() && !calls() && !inserts && !accumulates;
    }

    private static boolean buildsOnItself(MatchResult assignment) {
        String value = assignment.group(3);
        return !assignment.group(2).isEmpty()
                || (value.matches("(?isU).*\\b" + assignment.group(1) + "\\b.*")
                        && value.matches("(?is).*([-+*/|]|concat|add|append).*"));
    }

    /** The tables that it inserts into or updates, as it spells them. */
    public List<String> writtenTables() {
        return WRITTEN_TABLE
                .matcher(code)
                .results()
                .map(name -> written.substring(name.start(1), name.end(1)))
                .distinct()
                .toList();
    }

    /** The statement with each ? in the form that the database needs for a value of that type. */
    public String taking(List<Type> types) {
        return SqlLexer.withMarks(prepared, dialect, types.size(), at -> dialect.placeholder(types.get(at)));
    }

    /** Whether it might call a procedure. On SQL Server a name by itself does. */
    public boolean mayCall() {
        return code.matches("(?is)(?![\\s(;]*(SELECT|WITH|VALUES|TABLE)\\b).*|.*\\b(EXEC|EXECUTE|CALL)\\b.*");
    }

    /** Whether a query might change data, through a procedure or a statement before it. */
    public boolean mayDoMoreThanRead() {
        return mayCall() && !PREAMBLE.matcher(code).matches();
    }

    public boolean locksRows() {
        return written.matches(
                "(?is).*\\b(FOR\\s+(NO\\s+)?(KEY\\s+)?(UPDATE|SHARE)|IN\\s+SHARE\\s+MODE|UPDLOCK|HOLDLOCK|XLOCK|TABLOCKX)\\b.*");
    }

    /** Whether it takes values from a sequence. */
    public boolean drawsNumbers() {
        return written.matches("(?is).*\\b(NEXTVAL|NEXT\\s+VALUE)\\b.*");
    }
}
