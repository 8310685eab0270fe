package dev.tributary.connection.jdbc;

import static java.util.stream.Collectors.joining;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.runtime.commit.LongTransaction;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The one connection to a database that all the tasks of a {@link LongTransaction} use. */
final class HeldConnection implements LongTransaction.Member {
    private final Database database;
    private final Database view;
    private final LongTransaction transaction;
    private final OwnLocks locks;
    private final Upkeep upkeep;
    /** One for each depth, taken when the connection is first used there. */
    private final List<Mark> marks = new ArrayList<>();

    private @Nullable Lease lease;
    private @Nullable RunFailure lost;
    private boolean isUsed;

    /** Where a part began. Without a savepoint, it can be undone only if it is the very start. */
    private record Mark(@Nullable Savepoint savepoint, boolean isStart) {}

    HeldConnection(Database database, LongTransaction transaction, OwnLocks locks, Log log) {
        this.locks = locks;
        this.database = database;
        this.transaction = transaction;
        view = database.through(this);
        upkeep = new Upkeep(database, log);
    }

    /** The database, as the tasks inside have it. */
    Database view() {
        return view;
    }

    /** The database, as the tasks outside have it. */
    Database apart() {
        return database;
    }

    boolean hasBegun() {
        return lease != null;
    }

    OwnLocks locks() {
        return locks;
    }

    /** The transaction has nothing of its own to show until it has begun here. */
    Lease leaseToRead() {
        return hasBegun() ? lend() : locks.lease(database);
    }

    boolean isUsed() {
        return isUsed;
    }

    /** Whether the relations are sure to read the same on another connection. */
    boolean isNothingTo(List<Relation> relations, boolean wasUsed) throws SQLException {
        Dialect dialect = database.dialect();
        if (relations.stream()
                .map(Relation::query)
                .anyMatch(
                        query -> query != null && (query.mayDoMoreThanRead(dialect) || query.changesWithin(dialect)))) {
            return false;
        }
        String sql = relations.stream().map(Relation::written).collect(joining(" "));
        try (Lease own = lend()) {
            return !(wasUsed && own.mayBeSetUp())
                    && dialect.transactions().readsAlikeApart(sql, !wasUsed, own.connection());
        }
    }

    /** For work that may change something. */
    Lease borrow() {
        isUsed = true;
        return lend();
    }

    Lease lend() {
        if (lost != null) {
            throw lost;
        }
        boolean begins = lease == null;
        if (lease == null) {
            lease = locks.lease(database);
            lease.leaveWatchingToBorrowers();
        }
        try (Lease watched = lease.lendOn()) {
            if (begins) {
                database.dialect().transactions().beginLongTransaction(watched);
                upkeep.begin(watched);
            }
            while (marks.size() < transaction.depth()) {
                marks.add(mark(watched.connection(), begins));
            }
        } catch (SQLException failure) {
            throw database.failure("go on with the transaction on " + database, failure);
        }
        return lease.lendOn();
    }

    private Mark mark(Connection connection, boolean begins) throws SQLException {
        Dialect dialect = database.dialect();
        if (!dialect.transactions().goesOnAfterRefusals(connection)) {
            return new Mark(null, begins);
        }
        Optional<Savepoint> savepoint = dialect.transactions().markPart("etl_part_" + marks.size(), connection);
        return new Mark(savepoint.orElse(null), savepoint.isEmpty());
    }

    /** Where creating a table would commit the rows so far, another connection does it. */
    void define(String ddl, String table, Lease borrowed) throws SQLException {
        if (database.dialect().transactions().undoesDefinitions()) {
            Sql.execute(borrowed.connection(), ddl);
            return;
        }
        try (Lease other = locks.lease(database)) {
            upkeep.define(ddl, table, other);
        }
    }

    void afterCommit(String sql) {
        upkeep.afterCommit(sql);
    }

    @Override
    public void keep(int depth) {
        end(depth, false);
    }

    @Override
    public void undo(int depth) {
        end(depth, true);
    }

    private void end(int depth, boolean undoes) {
        if (lease == null || marks.size() < depth) {
            return;
        }
        Mark part = marks.remove(depth - 1);
        Savepoint mark = part.savepoint;
        if (undoes && mark == null && !part.isStart) {
            lost = RunFailure.other(
                    database
                            + " has no savepoints, so a failed task cannot be undone alone, and nothing can go on in its transaction. Put that task's retries or on-error on the sequence.");
            return;
        }
        try (Lease watched = lease.lendOn()) {
            if (mark == null && undoes) {
                watched.connection().rollback();
            } else if (mark != null) {
                if (undoes) {
                    database.dialect().transactions().undo(mark, watched.connection());
                }
                database.dialect().transactions().release(mark, watched.connection());
            }
        } catch (SQLException gone) {
            lost = new RunFailure(
                    RunFailure.Kind.CONNECTION,
                    null,
                    "the transaction on " + database + " ended with an earlier task ("
                            + database.dialect().reason(gone)
                            + "), so nothing can go on in it. Put that task's retries, timeout or on-error on the sequence.");
        }
    }

    @Override
    public Turn turn() {
        return Turn.CONNECTION;
    }

    @Override
    public String describe() {
        return database.toString();
    }

    @Override
    public boolean isWritten() {
        return hasBegun();
    }

    @Override
    public void prepare() {
        if (lost != null) {
            throw lost;
        }
        if (lease != null) {
            lease.watchAgain();
            upkeep.prepare(lease);
        }
    }

    @Override
    public void commit() {
        if (lease != null) {
            upkeep.commit(lease);
        }
    }

    @Override
    public void close() {
        if (lease != null) {
            lease.close();
        }
        upkeep.close();
    }
}
