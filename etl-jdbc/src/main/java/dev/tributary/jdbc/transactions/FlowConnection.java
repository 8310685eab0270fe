package dev.tributary.jdbc.transactions;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.dialect.Feature;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.TransactionCheck;
import dev.tributary.jdbc.pool.Lease;
import dev.tributary.runtime.OperatorContext;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One data flow's use of one database. Writers share a transaction and take turns in document order, so parents come
 * before children. Readers have other connections, with one {@link FlowSnapshot}; where the database would make them
 * wait for the writer, no writer has a turn until they have finished. So it is too in a long transaction, where all share
 * one connection.
 *
 * <p>Operators join as they are made, so that all are known before a row moves.
 */
public final class FlowConnection extends WriteTransaction {
    final List<FlowReader> readers = new ArrayList<>();

    /** In document order. */
    final List<FlowWriter> writers = new ArrayList<>();

    final FlowSnapshot snapshot;

    /** The writer whose turn it is. */
    @Nullable
    FlowWriter current;

    boolean anyHadATurn;

    /** Whether readers that begin now use the writers' connection. */
    boolean readersShare;

    private final @Nullable SequenceTransaction sequence;
    private @Nullable TransactionCheck commits;

    private FlowConnection(Database database, OwnLocks locks) {
        super(database, locks);
        sequence = database.sequence();
        readersShare = sequence != null && sequence.isWritten();
        snapshot = new FlowSnapshot(database, readersShare ? sequence : null, locks);
    }

    static FlowConnection of(Database database, OperatorContext context) {
        SequenceTransaction sequence = database.sequence();
        OwnLocks locks = sequence != null
                ? sequence.locks
                : context.transaction().enlist(OwnLocks.class, OwnLocks.class, OwnLocks::new);
        locks.expect(database.pool());
        return context.transaction()
                .enlist(database.pool(), FlowConnection.class, () -> new FlowConnection(database, locks));
    }

    /** The writers' connection. Before its turn a writer may only look at the catalogue with it. */
    public Lease lease() {
        if (lease == null) {
            lease = sequence == null ? locks.lease(database.pool()) : sequence.borrow();
            if (sequence == null) {
                begin(lease);
            }
        }
        return lease;
    }

    /** Call it before a procedure runs. */
    public void followCommits() throws SQLException {
        if (commits == null) {
            commits = lease().transactions().followCommits();
        }
    }

    @Override
    public RunFailure withWhatStands(RunFailure failure) {
        return commits == null ? failure : commits.withWhatStands(failure);
    }

    /** Creates a table before any row is written. Where that would commit a sequence's rows so far, another connection does it. */
    public void create(String ddl, String table) throws SQLException {
        if (sequence == null) {
            createAndCommit(ddl, table, lease());
            begin(lease());
        } else if (database.dialect().has(Feature.TRANSACTIONAL_DDL)) {
            Sql.execute(lease().connection(), ddl);
            snapshot.followDefinition();
        } else {
            try (Lease other = locks.lease(database.pool())) {
                sequence.createAndCommit(ddl, table, other);
            }
        }
    }

    @Override
    public void afterCommit(String sql) {
        if (sequence == null) {
            super.afterCommit(sql);
        } else {
            sequence.afterCommit(sql);
        }
    }

    @Override
    public void prepare() {
        readers.forEach(FlowReader::close);
        readers.forEach(FlowReader::requireNoChanges);
        if (sequence == null) {
            super.prepare();
        }
    }

    @Override
    public void close() {
        readers.forEach(FlowReader::close);
        super.close();
    }
}
