package dev.tributary.jdbc.replicate.copy;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.jdbc.dialect.Catalogue.ForeignKey;
import dev.tributary.jdbc.dialect.Sql;
import dev.tributary.jdbc.dialect.Table;
import dev.tributary.jdbc.replicate.copy.RowTransfer.Pair;
import dev.tributary.jdbc.replicate.copy.RowTransfer.Route;
import dev.tributary.jdbc.replicate.plan.Side;
import dev.tributary.jdbc.replicate.plan.TablePlan;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One table's part in a run. Its steps are taken in the order in which they stand here, each for all tables before the
 * next. Rows go straight into a table that is empty, or may be emptied; otherwise they are staged, and merged by key.
 */
final class TableLoad {
    final TablePlan plan;
    private final Side target;
    private final RowTransfer transfer;
    private final Tally tally;
    private final Counts counts;
    private final TargetShape shape;
    private final List<ForeignKey> references;
    private final List<Pair> key;
    private final KeyedMerge merge;
    private final boolean isEmpty;
    private final Map<String, String> standIns = new LinkedHashMap<>();
    private final List<String> gone = new ArrayList<>();
    private boolean needsOneStatement;
    private boolean isDirect;
    private @Nullable Table staged;

    TableLoad(TablePlan plan, TargetShape shape, RowTransfer transfer, Tally tally, Counts counts) throws SQLException {
        this.plan = plan;
        this.shape = shape;
        this.transfer = transfer;
        this.tally = tally;
        this.counts = counts;
        target = transfer.target();
        boolean isNew = plan.existing() == null;
        isEmpty = isNew
                || !Sql.hasRows(
                        target.connection(),
                        "SELECT 1 FROM " + shape.table().sql() + target.rules().limit(1));
        references = isNew ? List.of() : target.catalogue().referencesTo(shape.table());
        key = keyOf();
        merge = new KeyedMerge(
                target, shape.table(), shape.columns(), key, transfer.source().isOfOneKindWith(target.database()));
    }

    /** A table that has no key, but that others refer to, is merged by the columns that they refer to. */
    private List<Pair> keyOf() {
        if (!target.rules().canStage()) {
            return List.of();
        }
        List<String> referred =
                references.isEmpty() ? List.of() : references.get(0).parentColumns();
        List<Pair> found = shape.columns().stream()
                .filter(column -> plan.key().isEmpty()
                        ? referred.contains(column.column().name())
                        : plan.key().contains(column.plan()))
                .toList();
        if (found.size() < plan.key().size()) {
            throw new Mistake("table " + plan.label()
                    + ": the target computes a column of its key. Make that a plain column, or set key.");
        }
        return found.size() < referred.size() && plan.key().isEmpty() ? List.of() : found;
    }

    TargetShape shape() {
        return shape;
    }

    boolean isEmpty() {
        return isEmpty;
    }

    /** The foreign keys that refer to this table. */
    List<ForeignKey> references() {
        return references;
    }

    boolean holds(ForeignKey reference) {
        return reference.home().equals(plan.home()) && reference.table().equals(plan.name());
    }

    boolean takesNull(String column) {
        return shape.columns().stream()
                .anyMatch(pair -> pair.column().name().equalsIgnoreCase(column)
                        && pair.declared().nullable());
    }

    /** Has new rows take an expression in place of a column's value, until all tables have their rows. */
    void standIn(String column, String expression) {
        standIns.put(shape.table().column(column).name(), expression);
    }

    void writeInOneStatement() {
        needsOneStatement = true;
    }

    /** Stages what has changed. False if it turns out that the target lacks other rows too, so that all must be staged. */
    boolean stage(Delta delta, Stages stages) throws SQLException {
        gone.clear();
        staged = null;
        boolean mayBeEmptied =
                isEmpty || (delta.isWhole() && plan.deletes() && references.isEmpty() && !shape.hasOwnColumns());
        isDirect = key.isEmpty() || (mayBeEmptied && standIns.isEmpty() && !needsOneStatement);
        if (isDirect) {
            return true;
        }
        if (delta.isWhole() || delta.conditions().iterator().hasNext()) {
            Table rows = newStage(shape.columns(), stages);
            staged = rows;
            counts.read = 0;
            for (String condition : delta.isWhole() ? Collections.<String>singletonList(null) : delta.conditions()) {
                counts.read += copy(plan.rows(condition), shape.columns(), rows);
            }
            if (plan.deletes() && delta.isWhole()) {
                gone.add("NOT " + merge.isIn(rows));
            } else if (!delta.isWhole() && plan.cursor() != null && !isInStep(rows, stages)) {
                return false;
            }
        }
        if (delta.goneRows().iterator().hasNext()) {
            Table keys = newStage(key, stages);
            for (String rows : delta.goneRows()) {
                copy(rows, key, keys);
            }
            gone.add(merge.isIn(keys));
        }
        tally.finish(plan.label());
        return true;
    }

    /** Even the rows that a cursor stopped at are gone once a source has been emptied and filled again. */
    private boolean isInStep(Table rows, Stages stages) throws SQLException {
        if (counts.read == 0 || !plan.deletes()) {
            return counts.read > 0;
        }
        Table keys = newStage(key, stages);
        copy(plan.rows(null), key, keys);
        gone.add("NOT " + merge.isIn(keys));
        return !merge.lacksAny(keys, rows);
    }

    private Table newStage(List<Pair> columns, Stages stages) throws SQLException {
        return stages.create(
                plan.home(),
                columns,
                key,
                !plan.hasPrimaryKey() || !target.rules().addsKeysLast());
    }

    private long copy(String rows, List<Pair> columns, Table into) throws SQLException {
        Route route = new Route(plan, rows, columns, shape.table(), into, plan.existing() == null);
        return transfer.run(route, count -> tally.read(plan.label(), count));
    }

    /** Deletes what no row refers to any more, which frees its unique values for other rows. Children come first. */
    void deleteEarly(List<TableLoad> all) throws SQLException {
        if (isDirect && !isEmpty) {
            for (ForeignKey child : references) {
                if (all.stream().noneMatch(other -> other.holds(child) && other.isDirect)) {
                    throw new Mistake("table " + plan.label() + " can only be replaced, but table " + child.table()
                            + " of the target refers to it. Give it a key, or drop that foreign key.");
                }
            }
            target.dialect().rulesOf(shape.table(), target.connection()).deleteAll();
            counts.isReplaced = true;
        } else if (references.stream().noneMatch(this::holds)) {
            delete(references);
        }
    }

    private void delete(List<ForeignKey> unlessHeldBy) throws SQLException {
        for (String condition : isEmpty ? List.<String>of() : gone) {
            counts.deleted += merge.delete(condition, unlessHeldBy);
        }
    }

    /** Parents come first. */
    void write() throws SQLException {
        if (isDirect) {
            counts.read = copy(plan.rows(null), shape.columns(), shape.table());
            counts.inserted = counts.read;
            if (plan.existing() == null) {
                shape.addKey(plan, target);
            }
            tally.finish(plan.label());
        } else if (staged != null && counts.read > 0) {
            if (!refersForward()) {
                counts.updated = merge.update(staged);
            }
            counts.inserted = merge.insert(staged, standIns);
        }
    }

    /** Whether an old row may come to refer to one that is not there until every table has been written. */
    private boolean refersForward() {
        return needsOneStatement || !standIns.isEmpty();
    }

    /** Puts the real values in place of the stand-ins, and takes them from the rows that are to go. */
    void link() throws SQLException {
        if (staged != null && refersForward() && !(isEmpty && standIns.isEmpty())) {
            long updated = merge.update(staged);
            counts.updated = isEmpty ? 0 : updated;
        }
        for (String condition : isEmpty || standIns.isEmpty() ? List.<String>of() : gone) {
            merge.detach(condition, standIns);
        }
    }

    /** Deletes the rows that were still referred to. Children come first. */
    void deleteLate() throws SQLException {
        if (!references.isEmpty()) {
            delete(List.of());
        }
    }
}
