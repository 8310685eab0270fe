package dev.tributary.connection.jdbc;

import static java.util.Objects.requireNonNull;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.TaskThread;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One reader's connection, which is taken when it is first wanted. */
public final class FlowReader implements AutoCloseable {
    private final FlowConnection flow;
    private final Database database;
    private final OperatorContext reader;
    private @Nullable Lease lease;
    private @Nullable Savepoint mark;
    private @Nullable RunFailure queryChangedData;
    private boolean shares;
    private boolean readOnly;
    private boolean mayHaveWritten;
    private boolean closed;

    FlowReader(FlowConnection flow, Database database, OperatorContext reader) {
        this.flow = flow;
        this.database = database;
        this.reader = reader;
    }

    OperatorContext context() {
        return reader;
    }

    public Connection connection() {
        if (lease == null) {
            shares = flow.readersShare();
            lease = flow.leaseForAReader();
        }
        return lease.connection();
    }

    /** Marks the place that {@link #recover} goes back to, before a query that the database may refuse. */
    public void mark() throws SQLException {
        Connection connection = connection();
        if (shares) {
            mark = connection.setSavepoint("etl_query");
        }
    }

    /** Makes the connection usable after a refusal, which may have spoilt its transaction. */
    public void recover() throws SQLException {
        if (mark != null) {
            connection().rollback(mark);
            unmark();
        } else {
            connection().rollback();
            readOnly = false;
        }
    }

    /** The query was not refused. */
    public void unmark() throws SQLException {
        if (mark != null) {
            database.dialect().release(mark, connection());
            mark = null;
        }
    }

    /** Prepares SQL that reads the relation. It is cancelled if the thread is interrupted. */
    public PreparedStatement prepare(Relation relation, String sql) throws SQLException {
        BoundSql query = relation.query();
        if (query != null && !shares && mayWriteUnseen(query)) {
            share();
        }
        Connection connection = connection();
        // On the writers' connection a change is kept. Drawing from a sequence is never undone.
        if (query != null && !shares && !readOnly && !query.drawsNumbers()) {
            database.dialect().forbidChanges(connection);
            readOnly = true;
        }
        mayHaveWritten |= query != null && !shares && !query.locksRows();
        PreparedStatement statement = relation.prepare(connection, sql);
        requireNonNull(lease).cancelOnInterrupt(statement);
        return statement;
    }

    private boolean mayWriteUnseen(BoundSql query) {
        return !database.dialect().noticesChanges() && database.keepsChanges() && query.mayCall(database.dialect());
    }

    /** What it writes then commits with the flow. Later readers share too, or they would wait for its locks. */
    private void share() {
        if (lease != null) {
            lease.close();
            lease = null;
        }
        flow.shareWithReaders();
    }

    /** A quicker way to read what was {@linkplain #prepare prepared}, if there is one. */
    Optional<Export> export(Relation relation, String sql, PreparedStatement prepared) throws SQLException {
        // An export has the connection to itself, and takes no values.
        return !shares && relation.arguments().isEmpty()
                ? database.dialect().export(sql, prepared, reader.resources().limits())
                : Optional.empty();
    }

    /** Has it cancelled, in place of the statement, if the thread is interrupted. */
    void follow(Export export) {
        requireNonNull(lease).cancelOnInterrupt(export);
    }

    boolean holdsUpWriters() {
        return !closed && (flow.readersShare() || !database.dialect().readsPastWriters());
    }

    @Override
    public void close() {
        if (lease != null && !closed) {
            if (mayHaveWritten) {
                TaskThread.shield(this::lookForChanges);
            }
            lease.close();
        }
        closed = true;
    }

    /** Call this once it is closed. */
    void requireNoChanges() {
        if (queryChangedData != null) {
            throw queryChangedData;
        }
    }

    private void lookForChanges() {
        try {
            if (database.dialect().hasChanges(connection())) {
                queryChangedData = RunFailure.other(
                        "a query on " + database
                                + " changed data through a procedure or a function, which would be undone once the rows are read. Make the change with a <sql> task, or put the data flow in a <sequence transaction>.");
            }
        } catch (SQLException failure) {
            queryChangedData = database.failure("tell whether a query changed data", failure);
        }
    }
}
