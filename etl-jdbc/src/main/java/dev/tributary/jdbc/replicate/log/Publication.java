package dev.tributary.jdbc.replicate.log;

import static java.util.stream.Collectors.joining;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.SqlErrors;
import dev.tributary.jdbc.pool.Lease;
import dev.tributary.runtime.TaskThread;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The list of tables whose changes the server sends. It may not exist. */
record Publication(String name, Lease lease) {
    private static final Duration PAUSE = Duration.ofMillis(100);
    private static final int PAUSES_BEFORE_TELLING = 20;

    /** An entry counts only if it publishes every change. Before PostgreSQL 15 it has no filter to ask about by name. */
    private static final String MEMBERS = """
            SELECT prrelid, format('%I.%I', nspname, relname), CASE WHEN pubinsert AND pubupdate AND pubdelete AND pubtruncate
            AND to_jsonb(r) ->> 'prqual' IS NULL THEN r.oid || '.' || p.xmin END
            FROM pg_publication p JOIN pg_publication_rel r ON prpubid = p.oid JOIN pg_class c ON c.oid = prrelid
            JOIN pg_namespace n ON n.oid = relnamespace WHERE pubname = ?""";

    private static final String WRITERS = """
            SELECT DISTINCT virtualtransaction FROM pg_locks WHERE mode = 'RowExclusiveLock' AND relation = ANY (?::oid[])
            AND database = (SELECT oid FROM pg_database WHERE datname = current_database())""";

    /** It is another if the publication has been made again. */
    Optional<String> id() throws SQLException {
        return Sql.texts(lease.connection(), "SELECT oid FROM pg_publication WHERE pubname = ?", name).stream()
                .findFirst();
    }

    /** For each table's oid, a word that stays the same for as long as all its changes are published. */
    Map<Long, String> memberships() throws SQLException {
        Map<Long, String> memberships = members(3);
        memberships.values().removeIf(word -> word == null);
        return memberships;
    }

    private Map<Long, String> members(int column) throws SQLException {
        Map<Long, String> members = new HashMap<>();
        Sql.list(lease.connection(), MEMBERS, row -> members.put(row.getLong(1), row.getString(column)) == null, name);
        return members;
    }

    /** Makes it list these tables, by oid and quoted name, and no others. */
    void publish(Map<Long, String> wanted) throws SQLException {
        Map<Long, String> present = members(2);
        String surplus = without(present, wanted.keySet());
        String missing = without(wanted, present.keySet());
        if (!surplus.isEmpty()) {
            change("ALTER PUBLICATION " + name + " DROP TABLE " + surplus);
        }
        if (id().isEmpty()) {
            change("CREATE PUBLICATION " + name + (missing.isEmpty() ? "" : " FOR TABLE " + missing));
        } else if (!missing.isEmpty()) {
            change("ALTER PUBLICATION " + name + " ADD TABLE " + missing);
        }
    }

    private static String without(Map<Long, String> tables, Set<Long> others) {
        return tables.entrySet().stream()
                .filter(table -> !others.contains(table.getKey()))
                .map(table -> "ONLY " + table.getValue())
                .sorted()
                .collect(joining(", "));
    }

    void drop() throws SQLException {
        if (id().isPresent()) {
            change("DROP PUBLICATION " + name);
        }
    }

    private void change(String sql) throws SQLException {
        try {
            Sql.execute(lease.connection(), sql);
        } catch (SQLException failure) {
            if (!SqlErrors.hasState(failure, "42501")) {
                throw failure;
            }
            throw RunFailure.other("cannot set the tables that " + lease.pool() + " publishes: "
                    + lease.pool().dialect().errors().reason(failure)
                    + ". Connect as the tables' owner, with CREATE on the database, or have an administrator run: "
                    + sql);
        }
        lease.commit();
    }

    /**
     * Waits for the transactions that are writing to these tables. What they wrote before a table was published will not
     * be sent, so the snapshot must have it. A lock would do too, but would hold up the source's other writers.
     */
    void awaitWriters(Collection<Long> tables, Log log) throws SQLException {
        String oids = tables.stream().map(String::valueOf).collect(joining(",", "{", "}"));
        List<String> writers = new ArrayList<>(Sql.texts(lease.connection(), WRITERS, oids));
        for (int pauses = 0; !writers.isEmpty(); pauses++) {
            if (pauses == PAUSES_BEFORE_TELLING) {
                log.info("  waiting for " + Wording.count(writers.size(), "open transaction")
                        + " to end, to follow new tables of " + lease.pool());
            }
            TaskThread.pause(PAUSE);
            writers.retainAll(Sql.texts(lease.connection(), WRITERS, oids));
        }
    }
}
