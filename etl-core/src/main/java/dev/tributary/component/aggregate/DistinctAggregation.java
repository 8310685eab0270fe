package dev.tributary.component.aggregate;

import dev.tributary.component.aggregate.group.Grouping;
import dev.tributary.component.aggregate.group.HashedRows;
import dev.tributary.component.aggregate.group.Measure;
import dev.tributary.component.aggregate.group.SortedGroups;
import dev.tributary.data.Batch;
import dev.tributary.data.Ordering;
import dev.tributary.data.Schema;
import dev.tributary.data.key.KeyEncoder;
import dev.tributary.runtime.Resources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Totals the distinct values of one column: it groups by the keys and that column, and totals what comes out. Pairs that
 * all fit in memory go to a second table as they lie, and any others come sorted.
 */
final class DistinctAggregation implements AutoCloseable {
    private final Plan plan;
    private final Resources resources;
    private final HashAggregation pairs;
    private final SortedGroups ofSorted;
    private final KeyEncoder encoder;
    private @Nullable HashAggregation ofUnsorted;
    private boolean reading;
    private boolean ended;

    /** {@code columns} are the keys and the argument, which are what both groupings read. */
    @SuppressWarnings("ArrayRecordComponent")
    record Plan(int[] columns, Grouping pairs, Grouping totals) {
        /** The measures have one argument. */
        static Plan of(Grouping whole, List<Measure> measures) {
            int keys = whole.keyCount();
            int[] columns = Arrays.copyOf(whole.order().columns(), keys + 1);
            columns[keys] = measures.get(0).argument();
            Schema schema = new Schema(whole.schema().columnsAt(columns));
            List<Ordering.Key> order = new ArrayList<>(whole.order().keys());
            order.add(Ordering.Key.of(schema, keys, false, measures.get(0).collation()));
            List<Measure> ofPairs =
                    measures.stream().map(measure -> measure.reading(keys)).toList();
            return new Plan(
                    columns,
                    new Grouping(schema, new Ordering(order), List.of()),
                    new Grouping(schema, whole.order(), ofPairs));
        }
    }

    /** With many groups the second table would need a sort as well, so the pairs might as well have it. */
    DistinctAggregation(Plan plan, Resources resources, BooleanSupplier hasFewGroups) {
        this.plan = plan;
        this.resources = resources;
        pairs = new HashAggregation(plan.pairs, resources, hasFewGroups);
        ofSorted = new SortedGroups(plan.totals, false);
        encoder = plan.totals.encoder();
    }

    void add(Batch rows, Batch encoded) {
        pairs.add(new HashedRows(rows.select(plan.columns), encoded));
    }

    /** The next groups in key order, which may be none; null at the end. No more rows may be added. */
    @Nullable
    Batch next() {
        if (!reading) {
            reading = true;
            pairs.flush();
            ofUnsorted = pairs.isWhole() ? new HashAggregation(plan.totals, resources, () -> false) : null;
        }
        if (ended) {
            return ofUnsorted == null ? null : ofUnsorted.next();
        }
        Batch distinct = ofUnsorted == null ? pairs.next() : pairs.nextPartials();
        if (distinct == null) {
            ended = true;
            pairs.close();
            return ofUnsorted == null ? ofSorted.finish() : ofUnsorted.next();
        }
        if (ofUnsorted != null) {
            ofUnsorted.add(new HashedRows(distinct));
            return new Batch(0);
        }
        return distinct.size() == 0 ? distinct : ofSorted.add(distinct, encoder.encode(distinct));
    }

    @Override
    public void close() {
        pairs.close();
        if (ofUnsorted != null) {
            ofUnsorted.close();
        }
    }
}
