package dev.tributary.connection.jdbc;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.RunFailure;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The end of a transaction, with the work round it that no rollback could undo. */
final class Upkeep {
    private final Database database;
    private final Log log;
    private Map<String, Long> oldOrphans = Map.of();
    private TransactionCheck check = () -> true;
    private final List<String> afterCommit = new ArrayList<>();
    private final Deque<String> created = new ArrayDeque<>();

    Upkeep(Database database, Log log) {
        this.database = database;
        this.log = log;
    }

    /** Creates a table and commits, as some databases insist. {@link #close} drops it unless all went well. */
    void define(String ddl, String table, Lease lease) throws SQLException {
        Sql.execute(lease.connection(), ddl);
        lease.commit();
        created.push(table);
    }

    void afterCommit(String sql) {
        afterCommit.add(sql);
    }

    /** Notes what was wrong before the transaction, since that does not stop its commit. */
    void begin(Lease transaction) {
        try {
            oldOrphans = database.dialect().transactions().orphans(transaction.connection());
            check = database.dialect().transactions().follow(transaction.connection());
        } catch (SQLException failure) {
            throw database.failure("begin a transaction on " + database, failure);
        }
    }

    void prepare(Lease transaction) {
        transaction.prepareToCommit();
        try {
            check.requireWhole(database);
            database.dialect().transactions().beforeCommit(transaction.connection());
            new TreeMap<>(database.dialect().transactions().orphans(transaction.connection()))
                    .forEach((which, count) -> {
                        if (count > oldOrphans.getOrDefault(which, 0L)) {
                            throw RunFailure.data(
                                    null,
                                    "cannot commit to " + database
                                            + ": a deferred FOREIGN KEY constraint failed, with rows of " + which
                                            + ". Correct them, or load their parents too.");
                        }
                    });
        } catch (SQLException failure) {
            throw database.failure("commit to " + database, failure);
        }
    }

    void commit(Lease transaction) {
        try {
            transaction.commit();
        } catch (RunFailure failure) {
            if (!failure.canBeTriedAgain()) {
                created.clear();
            }
            throw failure;
        }
        created.clear();
        transaction.close();
        afterCommit.forEach(sql -> tidy(sql, connection -> true));
    }

    /** Call it once the transaction has ended. */
    void close() {
        // Another run may have found the table and filled it meanwhile.
        created.forEach(
                table -> tidy("DROP TABLE " + table, connection -> !Sql.hasRows(connection, "SELECT 1 FROM " + table)));
    }

    /** The outcome is settled by now, so a failure is only a warning. */
    private void tidy(String sql, SqlFunction<Connection, Boolean> isWanted) {
        try (Lease lease = database.lease()) {
            if (isWanted.apply(lease.connection())) {
                Sql.execute(lease.connection(), sql);
                lease.commit();
            }
        } catch (SQLException | RunFailure failure) {
            log.warning("This could not be done in " + database + ", so do it yourself: " + sql);
        }
    }
}
