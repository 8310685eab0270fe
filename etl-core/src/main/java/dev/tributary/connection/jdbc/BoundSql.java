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
    /** Whether it might create or alter a table. */
    public boolean mayDefine() {
        return written.matches("(?is).*\\b(CREATE|ALTER|RENAME|RUNSCRIPT)\\b.*|(?!INSERT|MERGE|REPLACE).*\\bINTO\\b.*");
    }

    /** Whether it might change a setting of its connection, such as the schema. */
    public boolean maySetUp() {
        return written.matches(
                "(?is)(SET|USE|PRAGMA|ALTER\\s+SESSION)\\b.*|.*\\b(SET\\s+\\w+\\s+(ON|OFF)|set_config)\\b.*");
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
        String code = SqlLexer.codeOf(prepared, dialect.syntax());
        StringBuilder typed = new StringBuilder();
        int copied = 0;
        for (Type type : types) {
            int mark = code.indexOf('?', copied);
            typed.append(prepared, copied, mark).append(dialect.placeholder(type));
            copied = mark + 1;
        }
        return new BoundSql(written, typed + prepared.substring(copied), names, line);
    }

    /** Whether it might call a procedure. On SQL Server a name by itself does. */
    boolean mayCall(Dialect dialect) {
        return SqlLexer.codeOf(written, dialect.syntax())
                .matches("(?is)(?![\\s(;]*(SELECT|WITH|VALUES|TABLE)\\b).*|.*\\b(EXEC|EXECUTE|CALL)\\b.*");
    }

    boolean locksRows() {
        return written.matches("(?is).*\\bFOR\\s+UPDATE\\b.*");
    }

    /** Whether it takes values from a sequence. */
    boolean drawsNumbers() {
        return written.matches("(?is).*\\b(NEXTVAL|NEXT\\s+VALUE)\\b.*");
    }
}
