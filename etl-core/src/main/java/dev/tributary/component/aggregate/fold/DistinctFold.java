package dev.tributary.component.aggregate.fold;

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
 * Totals the distinct values of one column: it groups by the keys and that column, and folds what comes out. Pairs that
 * all fit in memory go to a second table as they lie, and any others come sorted.
 */
final class DistinctFold implements Lane {
    private final Plan plan;
    private final TableFold pairs;
    private final OrderedFold totals;
    private final KeyEncoder encoder;
    private final Resources resources;
    private @Nullable TableFold unordered;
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
            Schema schema = new Schema(
                    Arrays.stream(columns).mapToObj(whole.schema()::column).toList());
            List<Ordering.Key> order = new ArrayList<>(whole.order().keys());
            order.add(Ordering.Key.of(schema, keys, false, measures.get(0).collation()));
            return new Plan(
                    columns,
                    new Grouping(schema, new Ordering(order), List.of()),
                    new Grouping(
                            schema,
                            whole.order(),
                            measures.stream()
                                    .map(measure -> measure.reading(keys))
                                    .toList()));
        }
    }

    /** With many groups the second table would need a sort as well, so the pairs might as well have it. */
    DistinctFold(Plan plan, Resources resources, BooleanSupplier hasFewGroups) {
        this.plan = plan;
        this.resources = resources;
        pairs = new TableFold(plan.pairs, resources, hasFewGroups);
        totals = new OrderedFold(plan.totals, false);
        encoder = plan.totals.encoder();
    }

    @Override
    public void add(Keyed keyed) {
        pairs.add(new Keyed(keyed.rows().select(plan.columns), keyed.encoded()));
    }

    @Override
    public @Nullable Batch next() {
        if (!reading) {
            reading = true;
            pairs.finish();
            unordered = pairs.isWhole() ? new TableFold(plan.totals, resources) : null;
        }
        return unordered == null ? nextOfSorted() : nextOf(unordered);
    }

    private @Nullable Batch nextOf(TableFold table) {
        Batch distinct = ended ? null : pairs.nextPartials();
        if (distinct != null) {
            table.add(new Keyed(distinct));
            return new Batch(0);
        }
        if (!ended) {
            ended = true;
            pairs.close();
        }
        return table.next();
    }

    private @Nullable Batch nextOfSorted() {
        if (ended) {
            return null;
        }
        Batch distinct = pairs.next();
        if (distinct == null) {
            ended = true;
            return totals.finish();
        }
        return distinct.size() == 0 ? distinct : totals.add(distinct, encoder.encode(distinct));
    }

    @Override
    public void close() {
        pairs.close();
        if (unordered != null) {
            unordered.close();
        }
    }
}
