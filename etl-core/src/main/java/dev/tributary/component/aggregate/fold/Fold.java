package dev.tributary.component.aggregate.fold;

import dev.tributary.data.Batch;
import dev.tributary.data.Vector;
import dev.tributary.data.key.KeyEncoder;
import dev.tributary.data.key.KeySequence;
import dev.tributary.runtime.Resources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Folds a stream in the cheapest way that its order allows.
 *
 * <p>Rows in key order are folded as they pass. Rows in the order of only the first keys, or with distinct measures,
 * are folded a stretch at a time, cut where those keys change. Any others are one stretch.
 */
public final class Fold implements Folding {
    private static final int BATCHES_IN_A_STRETCH = 16;

    private final Grouping plain;
    private final List<DistinctFold.Plan> distinct = new ArrayList<>();
    private final Resources resources;
    private final Consumer<Batch> output;
    private final List<UnaryOperator<Batch>> encoders = new ArrayList<>();

    /** Where the lanes put each key and measure. */
    private final int[] places;

    private final @Nullable OrderedFold streaming;
    private final boolean hasStretches;
    private final KeySequence stretchKeys = new KeySequence();
    private @Nullable Lanes lanes;
    private long rowsInStretch;
    /** Spares the workers keys that would not be read. A table makes those that it lacks, so this may lag. */
    private volatile boolean isDense;

    /** The rows come in the order of the first {@code orderedKeys} keys. */
    public Fold(Grouping grouping, int orderedKeys, Resources resources, Consumer<Batch> output) {
        this.resources = resources;
        this.output = output;
        int keyCount = grouping.keyCount();
        Map<Integer, List<Measure>> byArgument = new LinkedHashMap<>();
        grouping.measures().stream()
                .filter(Measure::distinct)
                .forEach(measure -> byArgument
                        .computeIfAbsent(measure.argument(), absent -> new ArrayList<>())
                        .add(measure));
        plain = grouping.with(grouping.measures().stream()
                .filter(measure -> !measure.distinct())
                .toList());

        List<@Nullable Measure> columns = new ArrayList<>(Collections.nCopies(keyCount, null));
        columns.addAll(plain.measures());
        for (List<Measure> measures : byArgument.values()) {
            DistinctFold.Plan plan = DistinctFold.Plan.of(grouping, measures);
            distinct.add(plan);
            columns.addAll(Collections.nCopies(keyCount, null));
            columns.addAll(measures);
        }
        places = IntStream.concat(
                        IntStream.range(0, keyCount),
                        grouping.measures().stream().mapToInt(columns::indexOf))
                .toArray();

        streaming = orderedKeys == keyCount && distinct.isEmpty() ? new OrderedFold(plain, false) : null;
        hasStretches = streaming == null && orderedKeys > 0;
        if (streaming == null) {
            isDense = DenseTable.suits(plain);
            KeyEncoder ofGroups = plain.encoder();
            encoders.add(rows -> isDense ? new Batch(rows.size()) : Keyed.encode(rows, ofGroups));
        }
        for (DistinctFold.Plan plan : distinct) {
            KeyEncoder ofPairs = plan.pairs().encoder();
            encoders.add(rows -> Keyed.encode(rows.select(plan.columns()), ofPairs));
        }
        if (streaming != null || hasStretches) {
            KeyEncoder ordered =
                    new KeyEncoder(grouping.schema(), grouping.order().first(orderedKeys));
            encoders.add(rows -> new Batch(rows.size(), ordered.encode(rows)));
        }
    }

    @Override
    public Batch keysOf(Batch rows) {
        return encoders.stream().map(encoder -> encoder.apply(rows)).reduce(new Batch(rows.size()), Batch::plus);
    }

    @Override
    public void add(Batch rows, Batch keys) {
        if (rows.size() == 0) {
            return;
        }
        if (streaming != null) {
            give(streaming.add(rows, keys.column(0)));
            return;
        }
        int cut = hasStretches ? endOfStretch(keys.column(keys.width() - 1)) : rows.size();
        Batch ofLanes = hasStretches ? keys.select(0, keys.width() - 1) : keys;
        lanes().add(rows.slice(0, cut), ofLanes.slice(0, cut));
        isDense = lanes().isDense();
        rowsInStretch += cut;
        if (cut < rows.size()) {
            boolean more = true;
            while (more) {
                more = advance();
            }
            lanes().add(rows.slice(cut, rows.size()), ofLanes.slice(cut, rows.size()));
        }
    }

    @Override
    public boolean advance() {
        if (streaming != null) {
            give(streaming.finish());
            return false;
        }
        Batch groups = lanes().next();
        if (groups == null) {
            close();
        } else {
            give(groups);
        }
        return groups != null;
    }

    private int endOfStretch(Vector keys) {
        int end =
                rowsInStretch < (long) BATCHES_IN_A_STRETCH * resources.limits().batchRows() ? keys.size() : 0;
        while (end < keys.size() && stretchKeys.step(keys, end) == 0) {
            end++;
        }
        stretchKeys.pass(keys);
        return end;
    }

    private Lanes lanes() {
        if (lanes == null) {
            lanes = new Lanes(plain, distinct, resources);
            rowsInStretch = 0;
        }
        return lanes;
    }

    private void give(Batch groups) {
        if (groups.size() > 0) {
            output.accept(groups.select(places));
        }
    }

    @Override
    public void close() {
        if (lanes != null) {
            lanes.close();
            lanes = null;
        }
    }
}
