package dev.tributary.jdbc.write;

import dev.tributary.data.Batch;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.SqlErrors;
import dev.tributary.jdbc.dialect.TableRules.RowSink;
import dev.tributary.jdbc.dialect.Transactions;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import org.jspecify.annotations.Nullable;

/**
 * Sends rows in runs, each after a savepoint, which halve after a refusal and double after a success. So a few bad rows
 * cost little, and a row is refused only when it was sent alone, after all those before it.
 */
final class Runs {
    private final Transactions transactions;
    private final SqlErrors errors;
    private final boolean oneByOne;
    private int runLength = Integer.MAX_VALUE;

    /** Takes the rows from {@code from} up to {@code to}. */
    interface Sender {
        void send(int from, int to) throws SQLException;
    }

    interface Refused {
        /** Returns whether to go on with the rows after it. */
        boolean note(int row, SQLException reason) throws SQLException;
    }

    Runs(Connection connection, JdbcDialect dialect) {
        transactions = dialect.transactionsOn(connection);
        errors = dialect.errors();
        oneByOne = transactions.outlivesRefusals();
    }

    /** {@code reset} frees the connection after a failure. */
    void send(int size, Sender sender, Runnable reset, Refused refused) throws SQLException {
        for (int from = 0; from < size; ) {
            int length = oneByOne ? 1 : Math.min(runLength, size - from);
            SQLException failure = attempt(from, from + length, sender, reset);
            if (failure == null) {
                from += length;
                runLength = Math.max(runLength, 2 * length);
            } else if (!errors.isRefusal(failure)) {
                throw failure;
            } else if (length > 1) {
                runLength = length / 2;
            } else {
                runLength = 1;
                from = refused.note(from, failure) ? from + 1 : size;
            }
        }
    }

    /** Sends the rows in one go, and undoes that if it fails. */
    boolean takes(RowSink sink, Batch rows) throws SQLException {
        return attempt(0, rows.size(), (from, to) -> sink.send(rows), sink::close) == null;
    }

    /** Returns why the rows were not taken, or null if they were. */
    private @Nullable SQLException attempt(int from, int to, Sender sender, Runnable reset) throws SQLException {
        Savepoint before = transactions.mark();
        try {
            sender.send(from, to);
            transactions.release(before);
            return null;
        } catch (SQLException failure) {
            reset.run();
            undo(before, failure);
            return failure;
        }
    }

    /** Throws unless the transaction is again as it was at the mark, and sending rows again could help. */
    void undo(@Nullable Savepoint before, SQLException failure) throws SQLException {
        if (errors.isFatal(failure)) {
            throw failure;
        }
        try {
            if (before != null) {
                transactions.undo(before);
            }
        } catch (SQLException gone) {
            String why =
                    "That ended the whole transaction, as a ROLLBACK in a trigger or a procedure does, so no row can be set aside. Take such rows out before this step, or have the database refuse them without that.";
            throw errors.isLostConnection(gone) ? gone : ended(failure, why);
        }
        if (before == null && !oneByOne) {
            throw ended(
                    failure,
                    "This database has no savepoints, so a row that it refuses cannot be set aside. Take such rows out before this step.");
        }
    }

    private SQLException ended(SQLException failure, String why) {
        return errors.isRefusal(failure) ? new SqlErrors.TransactionEnded(failure, why) : failure;
    }
}
