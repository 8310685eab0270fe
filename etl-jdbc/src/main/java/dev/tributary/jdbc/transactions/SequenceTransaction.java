package dev.tributary.jdbc.transactions;

import static java.util.stream.Collectors.joining;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.jdbc.dialect.Transactions;
import dev.tributary.jdbc.pool.Lease;
import dev.tributary.runtime.commit.LongTransaction;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one connection to a database that all the tasks of a {@link LongTransaction} use. */
final class SequenceTransaction extends WriteTransaction implements LongTransaction.Member {
    private final LongTransaction transaction;

    /** One for each depth, taken when the connection is first used there. */
    private final List<Mark> marks = new ArrayList<>();

    private @Nullable RunFailure lost;
    private boolean isUsed;

    /** Where a part began. Without a savepoint, it can be undone only if it is the very start. */
    private record Mark(@Nullable Savepoint savepoint, boolean isStart) {}

    SequenceTransaction(Database database, LongTransaction transaction, OwnLocks locks) {
        super(database, locks);
        this.transaction = transaction;
    }

    /** The transaction has nothing of its own to show until it has begun here. */
    Lease leaseToRead() {
        return lease != null ? lend() : locks.lease(database.pool());
    }

    boolean isUsed() {
        return isUsed;
    }

    /** Whether the relations are sure to read the same on another connection. */
    boolean isNothingTo(List<Relation> relations, boolean wasUsed) throws SQLException {
        if (relations.stream()
                .anyMatch(relation -> relation.isQuery(sql -> sql.mayDoMoreThanRead() || sql.changesWithin()))) {
            return false;
        }
        String sql = relations.stream().map(Relation::written).collect(joining(" "));
        try (Lease own = lend()) {
            return !(wasUsed && own.mayBeSetUp()) && own.transactions().readsAlikeApart(sql, !wasUsed);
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
            lease = locks.lease(database.pool());
            lease.leaveWatchingToBorrowers();
        }
        try (Lease watched = lease.lendOn()) {
            if (begins) {
                if (watched.transactions().beginLongTransaction()) {
                    watched.retire();
                }
                begin(watched);
            }
            while (marks.size() < transaction.depth()) {
                marks.add(mark(watched.transactions(), begins));
            }
        } catch (SQLException failure) {
            throw database.failure("go on with the transaction on " + database, failure);
        }
        return lease.lendOn();
    }

    private Mark mark(Transactions transactions, boolean begins) throws SQLException {
        if (!transactions.goesOnAfterRefusals()) {
            return new Mark(null, begins);
        }
        Savepoint savepoint = transactions.markPart("etl_part_" + marks.size());
        return new Mark(savepoint, savepoint == null);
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
        try (Lease watched = lease.lendOn()) {
            if (!undoes) {
                watched.transactions().release(part.savepoint);
            } else if (part.savepoint != null) {
                watched.transactions().undo(part.savepoint);
            } else if (part.isStart) {
                watched.connection().rollback();
            } else {
                lost = RunFailure.other(
                        database
                                + " has no savepoints, so a failed task cannot be undone alone, and nothing can go on in its transaction. Put that task's retries or on-error on the sequence.");
            }
        } catch (SQLException gone) {
            String reason = "the transaction on " + database + " ended with an earlier task ("
                    + database.dialect().errors().reason(gone)
                    + "), so nothing can go on in it. Put that task's retries, timeout or on-error on the sequence.";
            lost = new RunFailure(RunFailure.Kind.CONNECTION, null, reason);
        }
    }

    @Override
    public void prepare() {
        if (lost != null) {
            throw lost;
        }
        if (lease != null) {
            lease.watchAgain();
        }
        super.prepare();
    }
}
