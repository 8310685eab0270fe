package dev.tributary.testing.tds;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the statements of a batch, a procedure or a trigger can see.
 *
 * @param pseudoTables a trigger's {@code inserted} and {@code deleted}
 */
record TdsScope(Level level, Map<String, Value> variables, Map<String, Rows> pseudoTables) {
    enum Level {
        BATCH,
        PROCEDURE,
        TRIGGER
    }

    record Value(SqlType type, Object content) {}

    TdsScope(Level level) {
        this(level, new TreeMap<>(String.CASE_INSENSITIVE_ORDER), new TreeMap<>(String.CASE_INSENSITIVE_ORDER));
    }

    /** A procedure's, from declarations like "@P0 int,@P1 date". Those with no value are NULL. */
    static TdsScope declaring(String declarations, List<Object> values) {
        TdsScope scope = new TdsScope(Level.PROCEDURE);
        for (Tokens declared :
                Tokens.of(declarations == null ? "" : declarations).split()) {
            int at = scope.variables.size();
            scope.variables.put(
                    declared.next().text(),
                    new Value(SqlType.parse(declared), at < values.size() ? values.get(at) : null));
        }
        return scope;
    }

    Value variable(String name) {
        if (!variables.containsKey(name)) {
            throw new SqlError(137, 15, SqlError.Ends.SCOPE, "Must declare the scalar variable \"" + name + "\".");
        }
        return variables.get(name);
    }

    int doneToken() {
        return level == Level.BATCH ? TdsReply.DONE : TdsReply.DONE_IN_PROC;
    }
}
