package dev.tributary.connection.jdbc;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.Type;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.plan.Scope;
import java.util.List;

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
}
