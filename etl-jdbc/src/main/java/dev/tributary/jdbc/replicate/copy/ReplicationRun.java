package dev.tributary.jdbc.replicate.copy;

import static java.util.Objects.requireNonNull;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.dialect.Feature;
import dev.tributary.jdbc.dialect.Catalogue.Enumeration;
import dev.tributary.jdbc.dialect.Catalogue.Listed;
import dev.tributary.jdbc.dialect.Catalogue.Shape;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.jdbc.dialect.TableRules;
import dev.tributary.jdbc.dialect.Transactions;
import dev.tributary.jdbc.dialect.postgresql.PostgresDialect;
import dev.tributary.jdbc.pool.Lease;
import dev.tributary.jdbc.replicate.log.LogReading;
import dev.tributary.jdbc.replicate.log.LogTable;
import dev.tributary.jdbc.replicate.plan.Side;
import dev.tributary.jdbc.replicate.plan.TablePlan;
import dev.tributary.jdbc.replicate.plan.TablePlanner;
import dev.tributary.jdbc.replicate.plan.TableSelection.Chosen;
import dev.tributary.jdbc.transactions.Database;
import dev.tributary.jdbc.transactions.FlowConnection;
import dev.tributary.runtime.Session;
import dev.tributary.runtime.commit.Transaction;
import dev.tributary.state.State;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One run. All that can be refused is settled first. Then every table's rows and state are written in one transaction,
 * so the target shows the source's snapshot or what it showed before.
 */
final class ReplicationRun implements AutoCloseable {
    private final Replication task;
    private final Database source;
    private final Database target;
    private final Session session;
    private final Transaction transaction;
    private final List<Replica> tables = new ArrayList<>();
    private @Nullable Lease reading;
    private @Nullable Lease uncommitted;
    private @Nullable LogReading logged;
    private @Nullable NewTables newTables;
    private @Nullable Tally tally;
    private Transactions.@Nullable Snapshot snapshot;

    ReplicationRun(Replication task, Session session) {
        this.task = task;
        this.session = session;
        source = task.source();
        target = task.target();
        transaction = task.binder().begin();
    }

    /** Returns the tables, once they are committed. */
    List<Replica> run() {
        reading = source.lease();
        Side listing = Side.of(source, reading.connection());
        List<Chosen> chosen = source.call("list the tables of " + source, () -> {
            List<Chosen> found = task.selection().resolve(listing, target, session.log());
            listing.connection().rollback();
            return found;
        });
        // Runs take turns from here on, so no snapshot is older than the one that the target has.
        List<State> states = chosen.stream()
                .map(table -> task.slot().open(transaction, table.label()))
                .toList();
        State position = task.selection().mayFollowLog() || source.dialect() instanceof PostgresDialect
                ? task.slot().open(transaction, ReplicaKind.LOG_INSTANCE)
                : null;
        FlowConnection flow = FlowConnection.join(target, transaction);
        uncommitted = flow.lease();
        Side to = Side.of(target, uncommitted.connection());
        Side from = waitsForItself() ? to : listing;
        boolean followsLog =
                position != null && position.isKept() && task.selection().mayFollowLog();
        if (position != null && !followsLog) {
            task.log().retire(position, session.log());
        }
        if (!followsLog) {
            beginSnapshot(listing, chosen);
        }
        List<String> newSchemas =
                target.call("compare the tables of " + source + " and " + target, () -> plan(chosen, states, from, to));
        if (position != null && followsLog) {
            readLog(position, from, chosen);
        }
        define(newSchemas, flow, to);
        load(new RowTransfer(from, to, session.limits()), flow);
        requireNonNull(reading).close();
        if (logged != null) {
            logged.prepare();
        }
        transaction.commit();
        uncommitted = null;
        if (newTables != null) {
            newTables.keep();
        }
        if (logged != null) {
            logged.confirm();
        }
        return tables;
    }

    /** Whether a second connection to the one database would keep the first from writing. */
    private boolean waitsForItself() {
        JdbcDialect dialect = source.dialect();
        return dialect.has(Feature.ALWAYS_SNAPSHOT)
                && !dialect.has(Feature.READS_PAST_WRITERS)
                && source.identity().equals(target.identity());
    }

    private void beginSnapshot(Side from, List<Chosen> chosen) {
        Lease lease = requireNonNull(reading);
        source.run("take a snapshot of " + source, () -> {
            hold(from, chosen);
            snapshot = lease.transactions().beginSnapshot(session.log()).orElse(null);
            lease.restoreLevel(snapshot == null ? null : snapshot.usualLevel());
        });
    }

    private void hold(Side from, List<Chosen> chosen) throws SQLException {
        List<String> names = chosen.stream()
                .map(Chosen::source)
                .filter(Listed::isBase)
                .map(table -> table.home().qualify(table.name(), from.dialect()))
                .toList();
        from.rules().hold(names, true);
    }

    private List<String> plan(List<Chosen> chosen, List<State> states, Side from, Side to) throws SQLException {
        TablePlanner planner = new TablePlanner(task.selection(), from, to);
        for (TablePlan plan : planner.plan(chosen)) {
            tables.add(new Replica(
                    plan, states.get(tables.size()), task.selection().lag(), from, to));
        }
        Mistake.throwIfAny(tables.stream()
                .flatMap(table -> table.alterations.problems().stream())
                .toList());
        String cursor = task.selection().cursor();
        if (cursor != null && !cursor.isEmpty() && tables.stream().noneMatch(table -> table.plan.isIncremental())) {
            session.log()
                    .warning("No table has both a key and the cursor \"" + cursor
                            + "\", so every run replaces them all.");
        }
        return planner.newSchemas();
    }

    private void readLog(State position, Side from, List<Chosen> chosen) {
        source.run("take a snapshot of " + source, () -> {
            from.connection().rollback();
            List<LogTable> followed = tables.stream()
                    .filter(table -> table.plan.followsLog())
                    .map(Replica::asLogTable)
                    .toList();
            logged = task.log().read(position, followed, requireNonNull(reading), () -> hold(from, chosen), session);
            snapshot = new Transactions.Snapshot(logged.joinSql(), null);
        });
    }

    /** Schemas and types are committed at once, since a label cannot be used in the transaction that adds it. */
    private void define(List<String> newSchemas, FlowConnection flow, Side to) {
        for (String schema : newSchemas) {
            target.run("create a schema in " + target, () -> commitApart(List.of(schema)));
        }
        for (Replica table : tables) {
            target.run("alter table " + table.plan.label(), () -> {
                for (Enumeration type : table.alterations.enumerations()) {
                    commitApart(to.catalogue().provide(type));
                }
                alter(table, to);
                table.alterations.notes().forEach(note -> session.log().info("  " + table.plan.label() + ": " + note));
            });
        }
        tally = new Tally(tables.size(), session.log());
        List<Replica> missing =
                tables.stream().filter(table -> table.plan.existing() == null).toList();
        String joinSql = snapshot == null ? null : snapshot.joinSql();
        if (joinSql != null
                && to.rules().renamesInTransactions()
                && missing.size() > 1
                && session.limits().threads() > 1) {
            NewTables apart = new NewTables(source, target, joinSql, session.limits(), tally, session.log());
            newTables = apart;
            apart.fill(missing);
            target.run("name the new tables of " + target, () -> apart.publish(to));
            return;
        }
        for (Replica table : missing) {
            TablePlan plan = table.plan;
            target.run("create table " + plan.label(), () -> {
                if (to.rules().renamesInTransactions()) {
                    to.execute(NewTables.dropping(plan, to.dialect()));
                }
                flow.create(
                        TargetShape.definition(plan, plan.name(), to),
                        plan.home().qualify(plan.name(), to.dialect()));
            });
        }
    }

    private void alter(Replica table, Side to) {
        try {
            for (String statement : table.alterations.statements()) {
                to.execute(statement);
            }
        } catch (SQLException failure) {
            RunFailure known = target.failure("alter table " + table.plan.label(), failure);
            throw target.dialect().errors().isFatal(failure)
                    ? known
                    : known.followedBy(" Make it like the source's yourself, or drop it to have it copied anew.");
        }
    }

    private void commitApart(List<String> statements) throws SQLException {
        if (statements.isEmpty()) {
            return;
        }
        try (Lease other = target.lease()) {
            for (String statement : statements) {
                Sql.execute(other.connection(), statement);
            }
            other.commit();
        }
    }

    private void load(RowTransfer transfer, FlowConnection flow) {
        Side to = transfer.target();
        Map<TableLoad, Replica> loads = new LinkedHashMap<>();
        for (Replica table : tables) {
            if (table.plan.existing() == null && newTables != null) {
                table.all();
            } else {
                loads.put(target.call("look at table " + table.plan.label(), () -> loadOf(table, transfer)), table);
            }
        }
        List<TableLoad> all = List.copyOf(loads.keySet());
        LoadOrder order = new LoadOrder(all, to);
        Stages stages = new Stages(to);
        target.run("set up " + target, () -> setUp(all, order, to));
        each(all, load -> stage(load, requireNonNull(loads.get(load)), stages));
        each(order.childrenFirst(), load -> load.deleteEarly(all));
        each(order.parentsFirst(), TableLoad::write);
        each(all, TableLoad::link);
        each(order.childrenFirst(), TableLoad::deleteLate);
        each(all, load -> finish(load, requireNonNull(loads.get(load)), flow, to));
        target.run("drop the staging tables of " + target, stages::dropAll);
        for (Replica table : tables) {
            if (snapshot != null && table.mayHaveMoved()) {
                table.advanceCursor(session.log());
            }
            table.storeShape();
        }
    }

    private TableLoad loadOf(Replica table, RowTransfer transfer) throws SQLException {
        TablePlan plan = table.plan;
        Shape unchanged = table.alterations.statements().isEmpty() ? plan.existing() : null;
        TargetShape shape = unchanged != null
                ? TargetShape.of(plan, unchanged)
                : TargetShape.read(plan, plan.name(), transfer.target());
        return new TableLoad(plan, shape, transfer, requireNonNull(tally), table.counts);
    }

    private void setUp(List<TableLoad> all, LoadOrder order, Side to) throws SQLException {
        if (order.needsDeferring()) {
            to.rules().deferKeys();
        }
        boolean hasIdentity = all.stream()
                .flatMap(load -> load.shape().columns().stream())
                .anyMatch(pair -> pair.column().identity());
        if (hasIdentity && to.rules().keepIdentities()) {
            requireNonNull(uncommitted).retire();
        }
    }

    private interface Step {
        void take(TableLoad load) throws SQLException;
    }

    private void each(List<TableLoad> loads, Step step) {
        for (TableLoad load : loads) {
            target.run("copy table " + load.plan.label(), () -> step.take(load));
        }
    }

    private void stage(TableLoad load, Replica table, Stages stages) throws SQLException {
        if (!stage(load, table, deltaOf(table, load), stages)) {
            session.log()
                    .info("  " + table.plan.label()
                            + ": the source has changed behind the cursor, so every row is compared");
            stage(load, table, table.all(), stages);
        }
    }

    /** Without a snapshot the cursor is read first, so that it passes no row that this run misses. */
    private boolean stage(TableLoad load, Replica table, Delta delta, Stages stages) throws SQLException {
        if (snapshot == null) {
            table.advanceCursor(session.log());
        }
        return load.stage(delta, stages);
    }

    private Delta deltaOf(Replica table, TableLoad load) {
        if (load.isEmpty() || !table.canGoOn()) {
            return table.all();
        }
        if (!table.plan.followsLog()) {
            return table.recent();
        }
        return logged == null
                ? table.all()
                : logged.changes(table.asLogTable()).map(table::logged).orElseGet(table::all);
    }

    /** Notes what has to follow the commit, since it would make one or could not be undone. */
    private void finish(TableLoad load, Replica table, FlowConnection flow, Side to) throws SQLException {
        Table written = load.shape().table();
        TableRules rules = to.dialect().rulesOf(written, to.connection());
        for (RowTransfer.Pair pair : load.shape().columns()) {
            if (pair.column().identity() && table.counts.inserted > 0) {
                rules.catchUp(pair.column()).ifPresent(flow::afterCommit);
            }
            // A row that the source has deleted may have stayed, and got no value.
            if (table.alterations.toBeRequired().contains(pair.plan())
                    && !Sql.hasRows(
                            to.connection(),
                            "SELECT 1 FROM " + written.sql() + " WHERE "
                                    + to.dialect().quote(pair.column().name()) + " IS NULL")) {
                to.catalogue()
                        .redefine(written, pair.declared(), pair.declared().type(), false)
                        .forEach(flow::afterCommit);
            }
        }
    }

    @Override
    public void close() {
        if (tally != null) {
            tally.clear();
        }
        if (uncommitted != null) {
            // It may still have staging tables, or be set to take identities.
            uncommitted.retire();
        }
        transaction.close();
        Sql.endQuietly(reading);
        Sql.endQuietly(newTables);
        Sql.endQuietly(logged);
    }
}
