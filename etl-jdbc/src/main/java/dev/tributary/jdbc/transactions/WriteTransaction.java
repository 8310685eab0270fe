package dev.tributary.jdbc.transactions;

import static java.util.Objects.requireNonNull;

import dev.tributary.database.DatabaseConnection;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.jdbc.dialect.Hook;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.TransactionCheck;
import dev.tributary.jdbc.pool.Lease;
import dev.tributary.runtime.commit.LongTransaction;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A database's part in a commit: the transaction that writes, with the work round it that no rollback could undo. */
abstract class WriteTransaction implements DatabaseConnection.Writing {
    final Database database;
    final OwnLocks locks;

    /** Null until the transaction has begun. */
    @Nullable
    Lease lease;

    private final List<String> afterCommit = new ArrayList<>();
    private final Deque<String> created = new ArrayDeque<>();
    private Map<String, Long> oldOrphans = Map.of();
    private TransactionCheck check = TransactionCheck.NONE;

    WriteTransaction(Database database, OwnLocks locks) {
        this.database = database;
        this.locks = locks;
    }

    /** Notes what was wrong before the transaction, since that does not stop its commit. */
    final void begin(Lease on) {
        database.run("begin a transaction on " + database, () -> {
            oldOrphans = orphans(on);
            check = on.transactions().follow();
        });
    }

    private static Map<String, Long> orphans(Lease on) throws SQLException {
        Map<String, Long> counts = new TreeMap<>();
        on.transactions().ask(Hook.COUNT_ORPHANS, row -> counts.merge(row.getString(1), row.getLong(2), Long::sum));
        return counts;
    }

    /** Creates a table and commits, as some databases insist. {@link #close} drops it unless all went well. */
    final void createAndCommit(String ddl, String table, Lease on) throws SQLException {
        Sql.execute(on.connection(), ddl);
        on.commit();
        created.push(table);
    }

    /** For SQL that no rollback could undo. */
    public void afterCommit(String sql) {
        afterCommit.add(sql);
    }

    @Override
    public final Database database(@Nullable LongTransaction within) {
        SequenceTransaction sequence = database.sequence();
        Database outside = sequence == null ? database : sequence.database;
        return within == null ? outside : outside.within(within);
    }

    @Override
    public final Turn turn() {
        return Turn.CONNECTION;
    }

    @Override
    public final String describe() {
        return database.toString();
    }

    @Override
    public final boolean isWritten() {
        return lease != null;
    }

    @Override
    public void prepare() {
        if (lease != null) {
            database.run("commit to " + database, () -> prepare(requireNonNull(lease)));
        }
    }

    private void prepare(Lease on) throws SQLException {
        database.pool().prepareToCommit();
        check.requireWhole(describe());
        on.transactions().run(Hook.BEFORE_COMMIT);
        orphans(on).forEach((which, count) -> {
            if (count > oldOrphans.getOrDefault(which, 0L)) {
                String reason = "a deferred FOREIGN KEY constraint failed, with rows of " + which;
                throw RunFailure.data(
                        null,
                        "cannot commit to " + database + ": " + reason + ". Correct them, or load their parents too.");
            }
        });
    }

    @Override
    public final void commit() {
        if (lease == null) {
            return;
        }
        try {
            lease.commit();
        } catch (RunFailure failure) {
            if (!failure.canBeTriedAgain()) {
                created.clear();
            }
            throw failure;
        }
        created.clear();
        lease.close();
        afterCommit.forEach(sql -> tidy(sql, connection -> true));
    }

    @Override
    public void close() {
        if (lease != null) {
            lease.close();
        }
        // Another run may have found the table and filled it meanwhile.
        created.forEach(table -> tidy("DROP TABLE " + table, open -> !Sql.hasRows(open, "SELECT 1 FROM " + table)));
    }

    /** The outcome is settled by now, so a failure is only a warning. */
    private void tidy(String sql, Sql.Call<Connection, Boolean> isWanted) {
        try (Lease other = database.pool().lease()) {
            if (isWanted.apply(other.connection())) {
                Sql.execute(other.connection(), sql);
                other.commit();
            }
        } catch (SQLException | RunFailure failure) {
            database.log().warning("This could not be done in " + database + ", so do it yourself: " + sql);
        }
    }
}
