package dev.tributary.connection.jdbc;

import dev.tributary.diagnostic.Log;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Optional;

/** Transactions on PostgreSQL. */
final class PostgresTransactions extends Transactions {
    /** RESET ALL would also undo what a pooler has set for the driver, which then hangs up. */
    private static final String RESET =
            "; RESET ROLE; SELECT set_config(name, NULL, false) FROM pg_settings WHERE source = 'session'"
                    + " AND name NOT IN ('client_encoding', 'DateStyle', 'TimeZone') AND name NOT LIKE 'transaction%'";

    /**
     * Finds, among the words of some SQL, a table that the transaction has changed, as its locks tell, a new type, or anything that
     * could stand for one or depend on the session.
     */
    private static final String MAY_DEPEND = """
            WITH given(words) AS (SELECT regexp_split_to_array(lower(?) || ' ', '\\W+'))
            SELECT 1 FROM given, (
              SELECT relname FROM pg_class WHERE NOT ?::boolean AND relnamespace <> 'information_schema'::regnamespace
                AND (relkind IN ('v', 'f') OR relhassubclass OR relrowsecurity OR relnamespace = 'pg_catalog'::regnamespace
                  OR oid IN (SELECT relation FROM pg_locks WHERE pid = pg_backend_pid() AND mode <> 'AccessShareLock'))
              UNION ALL SELECT typname FROM pg_type WHERE age(xmin) <= 0
              UNION ALL SELECT 'information_schema'
              UNION ALL SELECT proname FROM pg_proc WHERE proname = 'current_setting'
                OR provolatile <> 'i' AND (provolatile = 'v' OR pronamespace <> 'pg_catalog'::regnamespace)
            ) doubtful(name) WHERE regexp_split_to_array(lower(name::text COLLATE "default"), '\\W+') <@ words""";

    @Override
    boolean readsAlikeApart(String sql, boolean isUnused, Connection connection) throws SQLException {
        return Sql.texts(connection, MAY_DEPEND, sql, Boolean.toString(isUnused))
                .isEmpty();
    }

    @Override
    boolean readsPastWriters() {
        return true;
    }

    @Override
    Optional<Snapshot> beginSnapshot(Connection connection, Log log) throws SQLException {
        return Optional.of(PostgresSnapshot.begin(connection));
    }

    @Override
    boolean undoesDefinitions() {
        return true;
    }

    @Override
    public void release(Savepoint mark, Connection connection) throws SQLException {
        connection.releaseSavepoint(mark);
    }

    @Override
    void beforeCommit(Connection connection) throws SQLException {
        Sql.execute(connection, "SET CONSTRAINTS ALL IMMEDIATE");
    }

    @Override
    void forbidChanges(Connection connection) throws SQLException {
        Sql.execute(connection, "SET TRANSACTION READ ONLY");
    }

    @Override
    boolean noticesChanges() {
        return true;
    }

    /** Within the transaction, since behind a pooler the session outlives our connection. */
    @Override
    void wrapUp(Connection connection, boolean wasSetUp) throws SQLException {
        Sql.execute(connection, "SET CONSTRAINTS ALL IMMEDIATE; DISCARD TEMP" + (wasSetUp ? RESET : ""));
    }

    /** The time at which a server started tells it from others. */
    @Override
    LockQueries lockQueries() {
        return new LockQueries(
                "SELECT pg_backend_pid(), extract(epoch FROM pg_postmaster_start_time())",
                "SELECT unnest(pg_blocking_pids(?::int))");
    }
}
