package dev.tributary.jdbc.replicate.copy;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.jdbc.replicate.log.LogCursor;
import dev.tributary.jdbc.replicate.plan.Alterations;
import dev.tributary.jdbc.replicate.plan.Side;
import dev.tributary.jdbc.replicate.plan.TablePlan;
import dev.tributary.jdbc.replicate.plan.TablePlanner;
import dev.tributary.jdbc.replicate.plan.TableSelection;
import dev.tributary.jdbc.replicate.plan.TableSelection.Chosen;
import dev.tributary.jdbc.transactions.Database;
import dev.tributary.lineage.DatasetCopy;
import dev.tributary.plan.Binder;
import dev.tributary.runtime.Session;
import dev.tributary.state.StateSlot;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A task that has been bound. */
public record Replication(
        Database source, Database target, TableSelection selection, StateSlot slot, LogCursor log, Binder binder) {

    /** Plans it, as far as can be done without state. For validation with {@code --connect}. */
    public boolean check() {
        return source.inspect(binder, "", reading -> {
            Side from = Side.of(source, reading);
            List<Chosen> chosen = selection.resolve(
                    from, target, binder.environment().session().log());
            boolean isChecked = target.address().isYetToBeCreated()
                    || target.inspect(
                            binder, chosen.get(0).name(), writing -> check(chosen, from, Side.of(target, writing)));
            chosen.forEach(table -> target.expectDefinition(table.name()));
            return isChecked;
        });
    }

    private boolean check(List<Chosen> chosen, Side from, Side to) throws SQLException {
        List<String> problems = new ArrayList<>();
        for (TablePlan plan : new TablePlanner(selection, from, to).plan(chosen)) {
            problems.addAll(new Alterations(plan, null, from, to).problems());
        }
        Mistake.throwIfAny(problems);
        return true;
    }

    public void run(Session session) {
        if (source.address().isYetToBeCreated()) {
            throw RunFailure.other("there is no database " + source.address().file() + ". Check the url.");
        }
        List<Replica> tables;
        try (ReplicationRun run = new ReplicationRun(this, session)) {
            tables = run.run();
        }
        for (Replica table : tables) {
            session.log().info("  " + table.plan.label() + ": " + table.counts);
            binder.countRead(table.counts.read);
            binder.countWritten(table.counts.written());
            binder.copied(() -> lineageOf(table));
        }
    }

    private DatasetCopy lineageOf(Replica table) {
        TablePlan plan = table.plan;
        Map<String, String> columns = new LinkedHashMap<>();
        plan.columns()
                .forEach(column -> columns.put(column.name(), column.source().name()));
        return new DatasetCopy(
                source.dataset(plan.source().table().sql(), binder),
                target.dataset(plan.home().qualify(plan.name(), target.dialect()), binder),
                columns,
                table.counts.written());
    }
}
