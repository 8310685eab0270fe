package dev.tributary.connection.jdbc;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.Type;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.plan.Scope;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One statement.
 *
 * @param prepared with a ? for each {@code :name}
 * @param names the name for each ?, in order
 * @param line where it begins in its script, from 1
 */
public record BoundSql(String written, String prepared, List<String> names, int line) {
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

    private static final Pattern INNER_CHANGE = Pattern.compile("(?i)\\(\\s*+(?:INSERT|UPDATE|DELETE|MERGE)\\s");
    private static final Pattern GIVES_CHANGES = Pattern.compile(
            "(?i)\\bRETURNING\\b|\\bOUTPUT\\s++(?:INSERTED|DELETED|\\$action)\\b(?!(?s:.*)\\bINTO\\b)|\\b(?:FINAL|NEW|OLD)\\s++TABLE\\s*+\\(");

    /** Whether it might create or alter a table. */
    public boolean mayDefine() {
        return written.matches("(?is).*\\b(CREATE|ALTER|RENAME|RUNSCRIPT)\\b.*|(?!INSERT|MERGE|REPLACE).*\\bINTO\\b.*");
    }

    /** Whether it might leave something on its connection: a setting, a temporary table, a variable or a lock. */
    boolean maySetUp(Dialect dialect) {
        return SETS_UP.matcher(written).find() || (!dialect.transactions().tidiesAfterProcedures() && calls(dialect));
    }

    /** Whether it runs a procedure or a block. */
    public boolean calls(Dialect dialect) {
        String code = SqlLexer.codeOf(written, dialect.syntax());
        return CALLS.matcher(code).find() && !ROUTINE.matcher(code).lookingAt();
    }

    /** Whether it may be several statements, which fail one by one, and has one that changes rows. */
    public boolean isBatchOfChanges(Dialect dialect) {
        String code = SqlLexer.codeOf(written, dialect.syntax());
        return (dialect.syntax().contains(SqlSyntax.GO) || code.matches("(?s).*;\\s*+\\w.*"))
                && CHANGE.matcher(code).find()
                && !ROUTINE.matcher(code).lookingAt();
    }

    /** Whether it has a change within WITH, whose rows the database does not count. */
    public boolean changesWithin(Dialect dialect) {
        return INNER_CHANGE.matcher(SqlLexer.codeOf(written, dialect.syntax())).find();
    }

    /** Whether the rows that it gives are those that it has changed, as with RETURNING. */
    public boolean givesChangedRows(Dialect dialect) {
        StringBuilder outermost = new StringBuilder();
        int depth = 0;
        for (char next : SqlLexer.codeOf(written, dialect.syntax()).toCharArray()) {
            outermost.append(depth == 0 ? next : ' ');
            depth += next == '(' ? 1 : next == ')' ? -1 : 0;
        }
        return GIVES_CHANGES.matcher(outermost).find();
    }

    /** The values that the names have now. At validation, one that is not known yet is NULL. */
    public List<Argument> arguments(Scope scope) {
        return Mistake.mapAll(names, name -> {
            if (name.startsWith("env.")) {
                return new Argument(
                        Type.STRING, requireNonNull(scope.valueOf(name)).text());
            }
            return new Argument(
                    scope.variable(name).type(), scope.variable(name).value());
        });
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

    /** The same statement, with each ? in the form that the database needs for a value of that type. */
    public BoundSql taking(List<Type> types, Dialect dialect) {
        if (types.stream().map(dialect::placeholder).allMatch("?"::equals)) {
            return this;
        }
        String typed =
                SqlLexer.withMarks(prepared, dialect.syntax(), types.size(), at -> dialect.placeholder(types.get(at)));
        return new BoundSql(written, typed, names, line);
    }

    /** Whether it might call a procedure. On SQL Server a name by itself does. */
    boolean mayCall(Dialect dialect) {
        return SqlLexer.codeOf(written, dialect.syntax())
                .matches("(?is)(?![\\s(;]*(SELECT|WITH|VALUES|TABLE)\\b).*|.*\\b(EXEC|EXECUTE|CALL)\\b.*");
    }

    /** Whether a query might change data, through a procedure or a statement before it. */
    boolean mayDoMoreThanRead(Dialect dialect) {
        return mayCall(dialect)
                && !PREAMBLE.matcher(SqlLexer.codeOf(written, dialect.syntax())).matches();
    }

    boolean locksRows() {
        return written.matches(
                "(?is).*\\b(FOR\\s+(NO\\s+)?(KEY\\s+)?(UPDATE|SHARE)|IN\\s+SHARE\\s+MODE|UPDLOCK|HOLDLOCK|XLOCK|TABLOCKX)\\b.*");
    }

    /** Whether it takes values from a sequence. */
    boolean drawsNumbers() {
        return written.matches("(?is).*\\b(NEXTVAL|NEXT\\s+VALUE)\\b.*");
    }
}
