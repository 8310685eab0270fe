package dev.tributary.connection.jdbc;

import dev.tributary.diagnostic.Log;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A database's rules for transactions, savepoints and snapshots. This class is the standard's. */
public class Transactions {
    Transactions() {}

    /** Whether a connection reads committed rows without waiting while another one writes them. */
    boolean readsPastWriters() {
        return false;
    }

    /** False if the driver would hold the rest of a result in memory, or refuse, when its connection is used for another. */
    boolean interleavesResults() {
        return true;
    }

    /** Fixes the moment that a connection reads, which has no transaction yet. Empty if the database has no snapshots. */
    Optional<Snapshot> beginSnapshot(Connection connection, Log log) throws SQLException {
        return Optional.empty();
    }

    /** False if every transaction reads one moment. */
    boolean seesLaterCommits() {
        return true;
    }

    /**
     * Whether SQL that reads is sure to give on another connection what it would in this one's transaction, and to write
     * nothing. {@code isUnused} if no task has worked in that yet.
     */
    boolean readsAlikeApart(String sql, boolean isUnused, Connection connection) throws SQLException {
        String words = sql.toLowerCase(Locale.ROOT);
        // Where changes are noticed, any query may make them, through a function.
        return isUnused
                && (!noticesChanges()
                        || Sql.texts(connection, "SELECT LOWER(ROUTINE_NAME) FROM INFORMATION_SCHEMA.ROUTINES").stream()
                                .noneMatch(name -> Pattern.compile("(?<!\\w)" + Pattern.quote(name) + "(?!\\w)")
                                        .matcher(words)
                                        .find()));
    }

    /** Whether CREATE, DROP and the like are part of a transaction, instead of committing it. */
    boolean undoesDefinitions() {
        return false;
    }

    /** Sets up a connection whose transaction will hold many tasks. */
    void beginLongTransaction(Lease lease) throws SQLException {}

    /** Without savepoints a refusal ends the flow, unless the transaction {@link #outlivesRefusals}. */
    public boolean hasSavepoints(Connection connection) throws SQLException {
        return connection.getMetaData().supportsSavepoints();
    }

    /** Whether a refused statement is sure to undo only itself. Without savepoints, rows are then sent one at a time. */
    public boolean outlivesRefusals() {
        return false;
    }

    /** Whether a transaction can go on after a refusal, in either way. */
    final boolean goesOnAfterRefusals(Connection connection) throws SQLException {
        return hasSavepoints(connection) || outlivesRefusals();
    }

    /** A savepoint before some rows. */
    public Savepoint mark(Connection connection) throws SQLException {
        return connection.setSavepoint();
    }

    /** A savepoint before a part of a long transaction; empty if rolling all of it back is the way to undo the part. */
    Optional<Savepoint> markPart(String name, Connection connection) throws SQLException {
        return Optional.of(connection.setSavepoint(name));
    }

    /** Goes back to a savepoint. It must throw if the transaction has ended, which not every driver's own rollback does. */
    public void undo(Savepoint mark, Connection connection) throws SQLException {
        connection.rollback(mark);
    }

    /** Lets go of a savepoint. Not every database can; there the next of the same name replaces it. */
    public void release(Savepoint mark, Connection connection) throws SQLException {}

    /** Notes the transaction that begins here, where a procedure could end it without an error. */
    TransactionCheck follow(Connection connection) throws SQLException {
        return () -> true;
    }

    /** Notes the commits so far, where a procedure could make one and then fail. */
    public TransactionCheck followCommits(Connection connection) throws SQLException {
        return () -> true;
    }

    /** Does what would otherwise fail in the commit. */
    void beforeCommit(Connection connection) throws SQLException {}

    /** Counts the rows that break a deferred foreign key, where {@link #beforeCommit} cannot find them. */
    Map<String, Long> orphans(Connection connection) throws SQLException {
        return Map.of();
    }

    /** Has the database refuse any change for the rest of a transaction that has made none, if it can. */
    void forbidChanges(Connection connection) throws SQLException {}

    /** Whether the transaction has changed anything, where {@link #forbidChanges} cannot keep it from that. */
    boolean hasChanges(Connection connection) throws SQLException {
        return false;
    }

    /** Whether {@link #forbidChanges} or {@link #hasChanges} does its job. */
    boolean noticesChanges() {
        return false;
    }

    /** The last step before any commit. {@code wasSetUp} if a user's SQL may have changed the session's settings. */
    void wrapUp(Connection connection, boolean wasSetUp) throws SQLException {}

    /** Whether a procedure's settings and temporary tables end when it returns. */
    boolean tidiesAfterProcedures() {
        return false;
    }

    /** False if a commit that is cut short can leave the file half written. */
    boolean commitsAtomically() {
        return true;
    }

    void afterCommit(Connection connection) throws SQLException {}

    /** Null if a wait for a lock soon ends by itself, or cannot be seen. */
    @Nullable
    LockQueries lockQueries() {
        return null;
    }
}
