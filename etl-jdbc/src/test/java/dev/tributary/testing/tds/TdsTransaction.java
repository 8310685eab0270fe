package dev.tributary.testing.tds;

import dev.tributary.testing.tds.SqlError.Ends;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import org.h2.engine.Constants;

/** A session's transaction, with its nesting and savepoints. H2 undoes rows, and a list undoes definitions. */
final class TdsTransaction {
    private static final int LONGEST_NAME = 32;

    private final TdsSession session;
    private final Connection store;
    private final List<Runnable> undoing = new ArrayList<>();
    private final List<Mark> marks = new ArrayList<>();
    private long id;
    private int count;
    private boolean hasRead;
    private boolean isSnapshot;

    /** @param rows null if none had been touched */
    private record Mark(String name, Savepoint rows, int definitions) {}

    TdsTransaction(TdsSession session, Connection store) {
        this.session = session;
        this.store = store;
    }

    /** {@code @@TRANCOUNT}. */
    int count() {
        return count;
    }

    /** Outside a transaction, each statement has one of its own. */
    long id() {
        return count == 0 ? ++id : id;
    }

    void begin() {
        beginImplicitly();
        open();
    }

    private void beginImplicitly() {
        if (count == 0 && session.isOn("IMPLICIT_TRANSACTIONS")) {
            open();
        }
    }

    private void open() {
        if (count++ == 0) {
            session.reply.begun(++id);
        }
    }

    /** Comes before each use of a table. The first settles the isolation. */
    void touch() throws SQLException {
        beginImplicitly();
        boolean wantsSnapshot = session.isOn("SNAPSHOT");
        if (!hasRead) {
            hasRead = true;
            isSnapshot = wantsSnapshot;
            store.commit();
            store.setTransactionIsolation(
                    isSnapshot ? Constants.TRANSACTION_SNAPSHOT : Connection.TRANSACTION_READ_COMMITTED);
        } else if (wantsSnapshot && !isSnapshot) {
            throw new SqlError(3951, Ends.TRANSACTION, "The transaction did not start in snapshot isolation.");
        }
    }

    void onRollback(Runnable undo) {
        undoing.add(undo);
    }

    void save(String name) throws SQLException {
        if (count == 0) {
            throw new SqlError(628, Ends.TRANSACTION, "Cannot issue SAVE TRANSACTION with no active transaction.");
        }
        if (name.length() > LONGEST_NAME) {
            throw new SqlError(103, 15, Ends.SCOPE, "The identifier '" + name + "' is too long.");
        }
        marks.add(new Mark(name, hasRead ? store.setSavepoint() : null, undoing.size()));
    }

    /** Uses the savepoint up. */
    void rollBackTo(String name) throws SQLException {
        require(3903, "ROLLBACK");
        int at = marks.stream().map(Mark::name).toList().lastIndexOf(name);
        if (at < 0) {
            throw new SqlError(
                    6401, Ends.STATEMENT, "Cannot roll back " + name + ". No transaction or savepoint has that name.");
        }
        Mark mark = marks.get(at);
        marks.subList(at, marks.size()).clear();
        undo(mark);
    }

    void commit() throws SQLException {
        require(3902, "COMMIT");
        if (count == 1) {
            end(true);
        } else {
            count--;
        }
    }

    void rollBack() throws SQLException {
        require(3903, "ROLLBACK");
        end(false);
    }

    /** Also ends the work of a statement that ran outside any transaction. */
    void end(boolean commits) throws SQLException {
        if (commits) {
            store.commit();
        } else {
            undo(new Mark("", null, 0));
        }
        if (count > 0) {
            session.reply.ended(id, commits);
        }
        count = 0;
        hasRead = false;
        marks.clear();
        undoing.clear();
    }

    private void undo(Mark mark) throws SQLException {
        if (mark.rows == null) {
            store.rollback();
        } else {
            store.rollback(mark.rows);
        }
        while (undoing.size() > mark.definitions) {
            undoing.remove(undoing.size() - 1).run();
        }
    }

    private void require(int error, String verb) {
        if (count == 0) {
            throw new SqlError(
                    error,
                    Ends.STATEMENT,
                    "The " + verb + " TRANSACTION request has no corresponding BEGIN TRANSACTION.");
        }
    }
}
