package dev.tributary.jdbc.replicate.copy;

import static java.util.stream.Collectors.joining;

import dev.tributary.diagnostic.Log;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.jdbc.replicate.log.ChangedKeys;
import dev.tributary.jdbc.replicate.log.LogTable;
import dev.tributary.jdbc.replicate.plan.Alterations;
import dev.tributary.jdbc.replicate.plan.ColumnPlan;
import dev.tributary.jdbc.replicate.plan.Side;
import dev.tributary.jdbc.replicate.plan.StoredShape;
import dev.tributary.jdbc.replicate.plan.TablePlan;
import dev.tributary.state.State;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** One table with its state: what has to be read of it in this run, and what the next must know. */
final class Replica {
    /** A window of more rows than this is worth a look at whether it could be narrower. */
    private static final int FEW_ROWS = 10_000;

    final TablePlan plan;
    final Alterations alterations;
    final Counts counts = new Counts();

    private final State state;
    private final Side source;
    private final @Nullable String lag;
    private final @Nullable StoredShape former;
    private final StoredShape shape;
    private @Nullable CursorWindow window;
    private boolean isWhole = true;

    Replica(TablePlan plan, State state, @Nullable String lag, Side source, Side target) throws SQLException {
        this.plan = plan;
        this.state = state;
        this.lag = lag;
        this.source = source;
        counts.isCreated = plan.existing() == null;
        former = StoredShape.read(state);
        shape = StoredShape.of(plan, source.database().identity());
        alterations = new Alterations(plan, former, source, target);
    }

    LogTable asLogTable() {
        return new LogTable(
                plan.source().table(),
                plan.columns().stream().map(ColumnPlan::source).toList(),
                plan.key().stream().map(ColumnPlan::source).toList(),
                plan.where(),
                plan.label());
    }

    /** Whether the rows that earlier runs copied are still what this one would make of them. */
    boolean canGoOn() {
        return plan.isIncremental()
                && plan.existing() != null
                && alterations.statements().isEmpty()
                && shape.equals(former);
    }

    Delta all() {
        isWhole = true;
        window = plan.cursor() == null ? null : new CursorWindow(plan, state, lag, true, source);
        return Delta.whole(former == null ? List.of() : outsideFilter("1 = 1"));
    }

    Delta recent() {
        window = new CursorWindow(plan, state, lag, false, source);
        List<String> conditions = window.conditions();
        if (conditions.isEmpty()) {
            return all();
        }
        isWhole = false;
        return new Delta(false, conditions, outsideFilter(String.join(" OR ", conditions)));
    }

    Delta logged(ChangedKeys keys) {
        isWhole = false;
        return new Delta(
                false,
                keys.conditions(),
                plan.deletes()
                        ? expand(keys.goneQueries(), query -> List.of("(" + query + ") gone"))
                        : expand(keys.conditions(), this::outsideFilter));
    }

    /** One at a time, since they may not all fit in memory. */
    private static Iterable<String> expand(Iterable<String> all, Function<String, List<String>> each) {
        return () -> StreamSupport.stream(all.spliterator(), false)
                .flatMap(one -> each.apply(one).stream())
                .iterator();
    }

    /** The copy of a row that {@code where} no longer takes would stay as it once was, so it goes even without deletes. */
    private List<String> outsideFilter(String condition) {
        if (plan.where() == null || plan.deletes()) {
            return List.of();
        }
        String rows = plan.source().table().sql() + " WHERE (" + condition + ") AND CASE WHEN (" + plan.where()
                + "\n) THEN 0 ELSE 1 END = 1";
        if (plan.hasPrimaryKey()) {
            return List.of(rows);
        }
        // A key of the user's need only tell apart the rows that are taken.
        List<DbColumn> key = plan.key().stream().map(ColumnPlan::source).toList();
        JdbcDialect dialect = source.dialect();
        String known = key.stream()
                .map(column -> " AND " + dialect.quote(column.name()) + " IS NOT NULL")
                .collect(joining());
        return List.of(
                "(" + dialect.select(key, rows + known) + " EXCEPT " + dialect.select(key, plan.rows(null)) + ") gone");
    }

    /** Whether the cursor may have anywhere to go, once the rows have been written. */
    boolean mayHaveMoved() {
        return isWhole || counts.written() > 0 || counts.read > FEW_ROWS;
    }

    void advanceCursor(Log log) {
        CursorWindow cursor = window;
        if (cursor != null) {
            source.database().run("read the cursor of table " + plan.label(), () -> cursor.advance(log));
        }
    }

    void storeShape() {
        if (!shape.equals(former)) {
            shape.store(state);
        }
        if (plan.cursor() == null && !state.values().isEmpty()) {
            state.put(Map.of());
        }
    }
}
