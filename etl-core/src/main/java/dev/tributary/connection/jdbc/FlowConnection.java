package dev.tributary.connection.jdbc;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.commit.Resource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One data flow's use of one database. Writers share a transaction and take turns in document order, so parents come
 * before children. Readers have connections of their own, which see nothing uncommitted; where the database would make
 * them wait for the writer instead, no writer has a turn until they have finished.
 *
 * <p>Operators join as they are made, so that all are known before a row moves.
 */
public final class FlowConnection implements Resource {
    private final Database database;
    private final List<Reading> readers = new ArrayList<>();
    private final List<Writing> writers = new ArrayList<>();
    private final List<Runnable> afterCommit = new ArrayList<>();
    private final Deque<String> undoes = new ArrayDeque<>();
    private final Log log;
    private @Nullable Lease transaction;

    private FlowConnection(Database database, Log log) {
        this.database = database;
        this.log = log;
    }

    public static FlowConnection of(Database database, OperatorContext context) {
        return context.transaction()
                .enlist(
                        database,
                        FlowConnection.class,
                        () -> new FlowConnection(database, context.session().log()));
    }

    /** Joins as a reader of the tables as they were before the flow. Close it as soon as the last row is read. */
    public Reading read(OperatorContext reader) {
        Reading reading = new Reading(reader);
        readers.add(reading);
        return reading;
    }

    /** Joins as a writer, whose element stands at {@code position}. */
    public Writing write(OperatorContext writer, Position position, Object owner) {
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

    /** Runs DDL before any row is written. It is committed at once, as some databases insist, and undone on failure. */
    public void define(String ddl, String undo) throws SQLException {
        Sql.execute(connection(), ddl);
        lease().commit();
        undoes.push(undo);
    }

    /** For upkeep that no rollback could undo. */
    public void afterCommit(Runnable work) {
        afterCommit.add(work);
    }

    private Lease lease() {
        if (transaction == null) {
            transaction = database.lease();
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
    public void prepare() {
        try {
            if (transaction != null) {
                database.dialect().beforeCommit(transaction.connection());
            }
        } catch (SQLException failure) {
            throw database.failure("commit to " + database, failure);
        }
    }

    @Override
    public void commit() {
        try {
            if (transaction != null) {
                transaction.commit();
                undoes.clear();
                transaction.close();
                afterCommit.forEach(Runnable::run);
            }
        } catch (SQLException failure) {
            if (database.dialect().isLostConnection(failure)) {
                undoes.clear();
                throw database.failure("tell whether the commit took effect", failure);
            }
            throw database.failure("commit to " + database, failure);
        }
    }

    @Override
    public void close() {
        readers.forEach(Reading::close);
        if (transaction != null) {
            transaction.close();
        }
        for (String undo : undoes) {
            try (Lease lease = database.lease()) {
                Sql.execute(lease.connection(), undo);
                lease.commit();
            } catch (SQLException | RunFailure failure) {
                log.warning("An empty table is left in " + database + ". Remove it with: " + undo);
            }
        }
    }

    /** One reader's connection, which is taken when it is first wanted. */
    public final class Reading implements AutoCloseable {
        private final OperatorContext reader;
        private @Nullable Lease lease;
        private boolean closed;

        private Reading(OperatorContext reader) {
            this.reader = reader;
        }

        public Connection connection() {
            if (lease == null) {
                lease = database.lease();
            }
            return lease.connection();
        }

        private boolean holdsUpWriters() {
            return !closed && !database.dialect().readsPastWriters();
        }

        @Override
        public void close() {
            closed = true;
            if (lease != null) {
                lease.close();
            }
        }
    }

    /** One writer's place in the queue. */
    public final class Writing {
        private final OperatorContext writer;
        private final Position position;
        private final Object owner;
        private boolean finished;

        private Writing(OperatorContext writer, Position position, Object owner) {
            this.writer = writer;
            this.position = position;
            this.owner = owner;
        }

        /** Until this is true, the writer keeps its rows in a spool. */
        public boolean hasTurn() {
            return readers.stream().noneMatch(Reading::holdsUpWriters)
                    && earlier().allMatch(other -> other.finished);
        }

        /** Works on those that go first, until they have finished. Call it while advancing. */
        public void awaitTurn() {
            // One that cannot be helped reads this writer's error output, and so has to come after it.
            earlier().forEach(other -> helpWhile(other.writer, () -> !other.finished));
            for (Reading reading : readers) {
                helpWhile(reading.reader, reading::holdsUpWriters);
                if (reading.holdsUpWriters() && !reading.reader.hasEnded()) {
                    throw RunFailure.other(
                            "its refused rows are looked up in " + database
                                    + ", which cannot be read as it was once it is being written. Use a jdbc-source as that lookup's reference.");
                }
                if (reading.holdsUpWriters()) {
                    reading.close();
                }
            }
        }

        /** Passes the turn on. */
        public void finish() {
            finished = true;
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
