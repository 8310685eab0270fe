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
    private final FlowSnapshot snapshot;
    private final Relation relation;
    private final Database database;
    private final OperatorContext reader;
    private @Nullable Lease lease;
    private @Nullable ResultStream stream;
    private @Nullable Savepoint mark;
    private @Nullable RunFailure queryChangedData;
    private boolean inSnapshot;
    private boolean withWriters;
    private boolean readOnly;
    private boolean mayHaveWritten;
    private boolean closed;

    FlowReader(FlowConnection flow, FlowSnapshot snapshot, Relation relation, OperatorContext reader) {
        this.flow = flow;
        this.snapshot = snapshot;
        this.relation = relation;
        this.reader = reader;
        database = relation.database();
    }

    OperatorContext context() {
        return reader;
    }

    Relation relation() {
        return relation;
    }

    /** It is free for a statement until the next call of another reader. */
    public Connection connection() {
        if (lease == null) {
            lease = take();
        }
        flow.free(lease.connection(), this);
        return lease.connection();
    }

    private Lease take() {
        // What it writes then commits with the flow. Later readers share too, or they would wait for its locks.
        if (relation.mayWriteUnseen()) {
            flow.shareWithReaders();
        }
        Optional<Lease> common = snapshot.leaseFor(this);
        inSnapshot = common.isPresent();
        withWriters = !inSnapshot && flow.readersShare();
        return common.orElseGet(flow::leaseForAReader);
    }

    /** Whether a query that the database refuses can be undone without harm to the transaction of others. */
    public boolean canRecover() throws SQLException {
        Connection connection = connection();
        return !sharesTransaction() || database.dialect().transactions().goesOnAfterRefusals(connection);
    }

    private boolean sharesTransaction() {
        return inSnapshot || withWriters;
    }

    /** Marks the place that {@link #recover} goes back to, before a query that the database may refuse. */
    public void mark() throws SQLException {
        Connection connection = connection();
        if (sharesTransaction() && database.dialect().transactions().hasSavepoints(connection)) {
            mark = database.dialect().transactions().mark(connection);
        }
    }

    /** Makes the connection usable after a refusal, which may have spoilt its transaction. */
    public void recover() throws SQLException {
        if (mark != null) {
            database.dialect().transactions().undo(mark, connection());
            unmark();
        } else if (!sharesTransaction()) {
            connection().rollback();
            readOnly = false;
        }
    }

    /** The query was not refused. */
    public void unmark() throws SQLException {
        if (mark != null) {
            database.dialect().transactions().release(mark, connection());
            mark = null;
        }
    }

    /** Prepares SQL that reads the relation. It is cancelled if the thread is interrupted. */
    public PreparedStatement prepare(String sql) throws SQLException {
        BoundSql query = relation.query();
        Connection connection = connection();
        // On the writers' connection a change is kept. Drawing from a sequence is never undone.
        if (query != null && !sharesTransaction() && !readOnly && !query.drawsNumbers()) {
            database.dialect().transactions().forbidChanges(connection);
            readOnly = true;
        }
        mayHaveWritten |= query != null && !withWriters && !query.locksRows();
        if (query != null) {
            requireNonNull(lease).expect(query);
        }
        PreparedStatement statement = relation.prepare(connection, sql);
        requireNonNull(lease).cancelOnInterrupt(statement);
        return statement;
    }

    /** Tells of the result that it has open. */
    void follow(ResultStream open) {
        stream = open;
    }

    void vacate(Connection connection) {
        if (stream != null && lease != null && lease.connection().equals(connection)) {
            stream.spoolRest();
        }
    }

    /** A quicker way to read what was {@linkplain #prepare prepared}, if there is one. */
    Optional<Export> export(String sql) throws SQLException {
        // An export has the connection to itself, and takes no values.
        return !withWriters
                        && snapshot.keepsReadersApart()
                        && relation.arguments().isEmpty()
                ? database.dialect()
                        .export(relation, sql, connection(), reader.resources().limits())
                : Optional.empty();
    }

    /** Has it cancelled, in place of the statement, if the thread is interrupted. */
    void follow(Export export) {
        requireNonNull(lease).cancelOnInterrupt(export);
    }

    boolean holdsUpWriters() {
        return !closed
                && (flow.readersShare() || !database.dialect().transactions().readsPastWriters());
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
        stream = null;
        snapshot.leave(this);
    }

    /** Call this once it is closed. */
    void requireNoChanges() {
        if (queryChangedData != null) {
            throw queryChangedData;
        }
    }

    private void lookForChanges() {
        try {
            if (database.dialect()
                    .transactions()
                    .hasChanges(requireNonNull(lease).connection())) {
                queryChangedData = RunFailure.other(
                        "a query on " + database
                                + " changed data through a procedure or a function, which would be undone once the rows are read. Make the change with a <sql> task, or put the data flow in a <sequence transaction>.");
            }
        } catch (SQLException failure) {
            queryChangedData = database.failure("tell whether a query changed data", failure);
        }
    }
}
