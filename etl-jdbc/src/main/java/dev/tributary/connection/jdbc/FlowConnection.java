package dev.tributary.connection.jdbc;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.commit.Resource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One data flow's use of one database. Writers share a transaction and take turns in document order, so parents come
 * before children. Readers have other connections, with one {@link FlowSnapshot}; where the database would make
 * them wait for the writer, no writer has a turn until they have finished. So it is too in a long transaction, where all share one connection.
 *
 * <p>Operators join as they are made, so that all are known before a row moves.
 */
public final class FlowConnection implements Resource {
    private final Database database;
    private final List<FlowReader> readers = new ArrayList<>();
    private final List<Writing> writers = new ArrayList<>();
    private final OwnLocks locks;
    private final @Nullable HeldConnection held;
    private final Upkeep upkeep;
    private final FlowSnapshot snapshot;
    private @Nullable Lease transaction;
    private @Nullable Writing current;
    private @Nullable TransactionCheck commits;
    private boolean anyHadATurn;
    /** Whether readers that begin now use the writers' connection. */
    private boolean readersShare;

    /** An operator that writes. */
    public interface Writer {
        /** Frees the connection, because a later writer has to go first. */
        void pause();

        /** Called once, when the connection is free and {@code first} is about to write the flow's first row. */
        default void beforeAnyWrite(Writer first) {}
    }

    private FlowConnection(Database database, OwnLocks locks, Log log) {
        this.database = database;
        this.locks = locks;
        held = database.held();
        readersShare = held != null && held.hasBegun();
        upkeep = new Upkeep(database, log);
        snapshot = new FlowSnapshot(database.apart(), readersShare ? held : null, locks, log);
    }

    public static FlowConnection of(Database database, OperatorContext context) {
        HeldConnection held = database.held();
        OwnLocks locks = held != null
                ? held.locks()
                : context.transaction().enlist(OwnLocks.class, OwnLocks.class, OwnLocks::new);
        locks.expect(database.apart());
        return context.transaction()
                .enlist(
                        database,
                        FlowConnection.class,
                        () -> new FlowConnection(
                                database, locks, context.session().log()));
    }

    /** Joins as a reader of the tables as they were before the flow. Close it as soon as the last row is read. */
    public FlowReader read(Relation relation, OperatorContext reader) {
        FlowReader reading = new FlowReader(this, snapshot, relation, reader);
        readers.add(reading);
        if (relation.readsASnapshot()) {
            snapshot.expect(reading);
        }
        return reading;
    }

    /** Joins as a writer, whose element stands at {@code position}. */
    public Writing write(OperatorContext writer, Position position, Writer owner) {
        lease();
        Writing writing = new Writing(writer, position, owner);
        writers.add(writing);
        writers.sort(Comparator.comparingLong((Writing one) -> one.position.line())
                .thenComparingLong(one -> one.position.column()));
        return writing;
    }

    /** The owners of the writers that are of this class, in document order. */
    public <T> List<T> writers(Class<T> kind) {
        return writers.stream()
                .map(writing -> writing.owner)
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    /** The writers' connection. Before its turn a writer may only look at the catalogue with it. */
    public Connection connection() {
        return lease().connection();
    }

    /** Tells of a user's statement that a writer will run. */
    public void expect(BoundSql statement) {
        lease().expect(statement);
    }

    /** Call it before a procedure runs. */
    public void followCommits() throws SQLException {
        if (commits == null) {
            commits = database.dialect().transactions().followCommits(connection());
        }
    }

    @Override
    public RunFailure withWhatStands(RunFailure failure) {
        return commits == null ? failure : commits.withWhatStands(failure);
    }

    /** Creates a table before any row is written. That commits at once, as some databases insist, so a failure drops it. */
    public void define(String ddl, String table) throws SQLException {
        if (held == null) {
            upkeep.define(ddl, table, lease());
            upkeep.begin(lease());
        } else {
            held.define(ddl, table, lease());
            if (database.dialect().transactions().undoesDefinitions()) {
                snapshot.followDefinition();
            }
        }
    }

    /** For upkeep that no rollback could undo. */
    public void afterCommit(String sql) {
        if (held == null) {
            upkeep.afterCommit(sql);
        } else {
            held.afterCommit(sql);
        }
    }

    boolean readersShare() {
        return readersShare;
    }

    void shareWithReaders() {
        readersShare = true;
    }

    /** Has the other readers take the rest of their results off a connection that can serve only one. */
    void free(Connection connection, FlowReader wanting) {
        if (!database.dialect().transactions().interleavesResults()) {
            readers.stream().filter(other -> !other.equals(wanting)).forEach(other -> other.vacate(connection));
        }
    }

    Lease leaseForAReader() {
        return readersShare ? lease().lendOn() : locks.lease(database.apart());
    }

    private Lease lease() {
        if (transaction == null) {
            transaction = held == null ? locks.lease(database) : held.borrow();
            if (held == null) {
                upkeep.begin(transaction);
            }
        }
        return transaction;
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
        return transaction != null;
    }

    @Override
    public void prepare() {
        readers.forEach(FlowReader::close);
        readers.forEach(FlowReader::requireNoChanges);
        if (transaction != null && held == null) {
            upkeep.prepare(transaction);
        }
    }

    @Override
    public void commit() {
        if (transaction != null) {
            upkeep.commit(transaction);
        }
    }

    @Override
    public void close() {
        readers.forEach(FlowReader::close);
        if (transaction != null) {
            transaction.close();
        }
        upkeep.close();
    }

    /** One writer's place in the queue. */
    public final class Writing {
        private final OperatorContext writer;
        private final Position position;
        private final Writer owner;
        private boolean finished;

        private Writing(OperatorContext writer, Position position, Writer owner) {
            this.writer = writer;
            this.position = position;
            this.owner = owner;
        }

        /** Until this is true, the writer keeps its rows in a spool. */
        public boolean takeTurn() {
            if (current == null
                    && readers.stream().noneMatch(FlowReader::holdsUpWriters)
                    && earlier().allMatch(other -> other.finished)) {
                becomeCurrent();
            }
            return equals(current);
        }

        /** Takes the turn, after working on those that go first until they have finished. Call it while advancing. */
        public void awaitTurn() {
            if (takeTurn()) {
                return;
            }

            // One that cannot be helped reads this writer's error output, and so has to come after it.
            earlier().forEach(other -> helpWhile(other.writer, () -> !other.finished));
            for (FlowReader reading : readers) {
                helpWhile(reading.context(), reading::holdsUpWriters);
                if (reading.holdsUpWriters() && !reading.context().hasEnded()) {
                    throw RunFailure.other(
                            "its refused rows are looked up in " + database
                                    + ", which cannot be read as it was once it is being written. Use a jdbc-source as that lookup's reference.");
                }
                if (reading.holdsUpWriters()) {
                    reading.close();
                }
            }
            Writing before = current;
            becomeCurrent();
            if (before != null) {
                before.owner.pause();
            }
        }

        private void becomeCurrent() {
            current = this;
            if (!anyHadATurn) {
                anyHadATurn = true;
                writers.forEach(writing -> writing.owner.beforeAnyWrite(owner));
            }
        }

        /** Passes the turn on. */
        public void finish() {
            finished = true;
            current = null;
        }

        private Stream<Writing> earlier() {
            return writers.subList(0, writers.indexOf(this)).stream();
        }

        private static void helpWhile(OperatorContext other, BooleanSupplier needed) {
            boolean progress = true;
            while (progress && needed.getAsBoolean()) {
                progress = other.tryStep();
            }
        }
    }
}
