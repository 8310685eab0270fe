package dev.tributary.jdbc.replicate.copy;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.pool.Lease;
import dev.tributary.jdbc.replicate.copy.RowTransfer.Route;
import dev.tributary.jdbc.replicate.plan.Side;
import dev.tributary.jdbc.replicate.plan.StoredShape;
import dev.tributary.jdbc.replicate.plan.TablePlan;
import dev.tributary.jdbc.replicate.plan.TableSelection;
import dev.tributary.jdbc.transactions.Database;
import dev.tributary.runtime.Limits;
import dev.tributary.runtime.TaskThread;
import java.sql.SQLException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Fills new tables side by side, each on connections of its own and under another name. The run's transaction gives them
 * their names, so they appear with all the rest. One that a kill leaves behind is dropped by the next run.
 */
final class NewTables implements AutoCloseable {
    private static final int MOST_AT_ONCE = 4;

    private final Database source;
    private final Database target;
    private final String joinSql;
    private final Limits limits;
    private final Tally tally;
    private final Log log;
    private final List<TablePlan> unfinished = new CopyOnWriteArrayList<>();

    /** {@code joinSql} has a connection to the source read the run's snapshot. */
    NewTables(Database source, Database target, String joinSql, Limits limits, Tally tally, Log log) {
        this.source = source;
        this.target = target;
        this.joinSql = joinSql;
        this.limits = limits;
        this.tally = tally;
        this.log = log;
    }

    static String nameUntilCommit(TablePlan plan) {
        return TableSelection.UNFINISHED + StoredShape.digest(plan.name());
    }

    static String dropping(TablePlan plan, JdbcDialect dialect) {
        return "DROP TABLE IF EXISTS " + plan.home().qualify(nameUntilCommit(plan), dialect);
    }

    /** The first failure stops the others. */
    void fill(List<Replica> tables) {
        Queue<Replica> waiting = new ConcurrentLinkedQueue<>(tables);
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        List<TaskThread> workers = new CopyOnWriteArrayList<>();
        Runnable work = () -> {
            try {
                for (Replica next; (next = waiting.poll()) != null; ) {
                    fill(next);
                }
            } catch (RuntimeException | Error thrown) {
                failure.compareAndSet(null, thrown);
                waiting.clear();
                workers.forEach(TaskThread::interrupt);
            }
        };
        while (workers.size() < Math.min(tables.size(), Math.min(limits.threads(), MOST_AT_ONCE))) {
            workers.add(new TaskThread(work));
        }
        workers.forEach(Thread::start);
        for (TaskThread worker : workers) {
            while (worker.isAlive()) {
                try {
                    worker.join();
                } catch (InterruptedException interrupt) {
                    failure.compareAndSet(null, RunFailure.cancelled());
                    workers.forEach(TaskThread::interrupt);
                }
            }
        }
        TaskThread.throwIfAny(failure.get());
    }

    private void fill(Replica table) {
        TablePlan plan = table.plan;
        try (Lease reading = source.lease();
                Lease writing = target.lease()) {
            Side from = Side.of(source, reading.connection());
            Side to = Side.of(target, writing.connection());
            source.run("share a snapshot of " + source, () -> {
                from.execute(joinSql);
                // Behind one who waits for the run's own lock, it would wait for ever.
                from.rules().hold(List.of(plan.source().table().sql()), false);
            });
            target.run("copy table " + plan.label(), () -> {
                String name = nameUntilCommit(plan);
                to.execute(dropping(plan, to.dialect()));
                to.execute(TargetShape.definition(plan, name, to));
                TargetShape shape = TargetShape.read(plan, name, to);
                Route route = new Route(plan, plan.rows(null), shape.columns(), shape.table(), shape.table(), true);
                table.counts.inserted =
                        new RowTransfer(from, to, limits).run(route, rows -> tally.read(plan.label(), rows));
                table.counts.read = table.counts.inserted;
                shape.addKey(plan, to);
            });
            unfinished.add(plan);
            writing.commit();
            tally.finish(plan.label());
        }
    }

    /** Gives them their names, in the run's transaction. */
    void publish(Side to) throws SQLException {
        for (TablePlan plan : unfinished) {
            to.execute("ALTER TABLE " + plan.home().qualify(nameUntilCommit(plan), to.dialect()) + " RENAME TO "
                    + to.dialect().quote(plan.name()));
        }
    }

    void keep() {
        unfinished.clear();
    }

    /** Call it once the run's transaction has ended. */
    @Override
    public void close() {
        TaskThread.shield(() -> unfinished.forEach(this::drop));
    }

    private void drop(TablePlan plan) {
        String sql = dropping(plan, target.dialect());
        try (Lease lease = target.lease()) {
            Sql.execute(lease.connection(), sql);
            lease.commit();
        } catch (SQLException | RunFailure failure) {
            log.warning("This could not be done in " + target + ", and is left to the next run: " + sql);
        }
    }
}
