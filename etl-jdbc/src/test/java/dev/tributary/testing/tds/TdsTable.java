package dev.tributary.testing.tds;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** A table. Its rows are in an H2 schema of their own, so a rollback can bring it back, or free its name, with no DDL. */
record TdsTable(
        int id,
        String database,
        String schema,
        String name,
        List<TdsColumn> columns,
        List<Constraint> constraints,
        List<Trigger> triggers,
        AtomicLong lastIdentity) {
    /** It runs after each statement with one of these verbs. */
    record Trigger(String name, Set<String> verbs, List<Statement> body) {}

    String schemaInH2() {
        return "object" + id;
    }

    String inH2() {
        return schemaInH2() + "." + Translation.quote(name);
    }

    Optional<TdsColumn> column(String wanted) {
        return columns.stream()
                .filter(column -> column.name().equalsIgnoreCase(wanted))
                .findFirst();
    }
}
