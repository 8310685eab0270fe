package dev.tributary.component.jdbc;

import dev.tributary.connection.jdbc.Loading;
import java.sql.SQLException;
import java.sql.Savepoint;
import org.jspecify.annotations.Nullable;

/**
 * Sends rows in runs, each after a savepoint, which halve after a refusal and double after a success. So a few bad rows
 * cost little, and a row is refused only when it was sent alone, after all those before it.
 */
final class Runs {
    private final Loading loading;
    private int runLength = Integer.MAX_VALUE;

    /** Takes the rows from {@code from} up to {@code to}. */
    interface Sender {
        void send(int from, int to) throws SQLException;
    }

    interface Refused {
        /** Returns whether to go on with the rows after it. */
        boolean note(int row, SQLException reason) throws SQLException;
    }

    Runs(Loading loading) {
        this.loading = loading;
    }

    /** {@code reset} frees the connection after a failure. */
    void send(int size, Sender sender, Runnable reset, Refused refused) throws SQLException {
        for (int from = 0; from < size; ) {
            int length = Math.min(runLength, size - from);
            SQLException failure = attempt(from, from + length, sender, reset);
            if (failure == null) {
                from += length;
                runLength = Math.max(runLength, 2 * length);
            } else if (!loading.dialect().isRefusal(failure)) {
                throw failure;
            } else if (length > 1) {
                runLength = length / 2;
            } else {
                runLength = 1;
                from = refused.note(from, failure) ? from + 1 : size;
            }
        }
    }

    /** Returns why the rows were not taken, or null if they were. */
    @Nullable
    SQLException attempt(int from, int to, Sender sender, Runnable reset) throws SQLException {
        Savepoint before = loading.mark();
        try {
            sender.send(from, to);
            loading.release(before);
            return null;
        } catch (SQLException failure) {
            reset.run();
            undo(before, failure);
            return failure;
        }
    }

    /** Throws the failure if it took the connection or the whole transaction with it. */
    void undo(Savepoint before, SQLException failure) throws SQLException {
        if (loading.dialect().isLostConnection(failure)) {
            throw failure;
        }
        try {
            loading.connection().rollback(before);
            loading.release(before);
        } catch (SQLException gone) {
            throw loading.dialect().isLostConnection(gone) ? gone : failure;
        }
    }
}
