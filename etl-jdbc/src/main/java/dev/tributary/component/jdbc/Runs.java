package dev.tributary.component.jdbc;

import dev.tributary.connection.jdbc.Dialect;
import dev.tributary.connection.jdbc.RowSink;
import dev.tributary.connection.jdbc.TransactionEnded;
import dev.tributary.data.Batch;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import org.jspecify.annotations.Nullable;

/**
 * Sends rows in runs, each after a savepoint, which halve after a refusal and double after a success. So a few bad rows
 * cost little, and a row is refused only when it was sent alone, after all those before it.
 */
final class Runs {
    private final Connection connection;
    private final Dialect dialect;
    private final boolean savepoints;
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

    Runs(Connection connection, Dialect dialect) throws SQLException {
        this.connection = connection;
        this.dialect = dialect;
        savepoints = dialect.transactions().hasSavepoints(connection);
        oneByOne = !savepoints && dialect.transactions().outlivesRefusals();
    }

    /** {@code reset} frees the connection after a failure. */
    void send(int size, Sender sender, Runnable reset, Refused refused) throws SQLException {
        for (int from = 0; from < size; ) {
            int length = oneByOne ? 1 : Math.min(runLength, size - from);
            SQLException failure = attempt(from, from + length, sender, reset);
            if (failure == null) {
                from += length;
                runLength = Math.max(runLength, 2 * length);
            } else if (!dialect.isRefusal(failure)) {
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
        Sender sender = (from, to) -> {
            sink.add(rows);
            sink.flush();
        };
        return attempt(0, rows.size(), sender, sink::close) == null;
    }

    /** Returns why the rows were not taken, or null if they were. */
    private @Nullable SQLException attempt(int from, int to, Sender sender, Runnable reset) throws SQLException {
        Savepoint before = mark();
        try {
            sender.send(from, to);
            release(before);
            return null;
        } catch (SQLException failure) {
            reset.run();
            undo(before, failure);
            return failure;
        }
    }

    /** Null if the database has no savepoints. */
    @Nullable
    Savepoint mark() throws SQLException {
        return savepoints ? dialect.transactions().mark(connection) : null;
    }

    void release(@Nullable Savepoint before) throws SQLException {
        if (before != null) {
            dialect.transactions().release(before, connection);
        }
    }

    /** Throws unless the transaction is again as it was at the mark, and sending rows again could help. */
    void undo(@Nullable Savepoint before, SQLException failure) throws SQLException {
        if (dialect.isFatal(failure)) {
            throw failure;
        }
        if (!savepoints && !oneByOne) {
            throw dialect.isRefusal(failure) ? TransactionEnded.forLackOfSavepoints(failure) : failure;
        }
        try {
            if (before != null) {
                dialect.transactions().undo(before, connection);
                dialect.transactions().release(before, connection);
            }
        } catch (SQLException gone) {
            throw dialect.isLostConnection(gone)
                    ? gone
                    : dialect.isRefusal(failure) ? TransactionEnded.by(failure) : failure;
        }
    }
}
