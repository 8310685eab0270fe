package dev.tributary.component.lookup;

import dev.tributary.data.Batch;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.sort.ExternalSort;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Takes the rows of a reference in any order, and gives its answers in the order of their places. */
final class SortedReference implements AutoCloseable {
    private final LookupPlan plan;
    private final ExternalSort sort;
    private final Timeline timeline;
    private long rows;

    SortedReference(LookupPlan plan, Duplicates duplicates, Resources resources, Consumer<Batch> answers) {
        this.plan = plan;
        List<Type> types = new ArrayList<>(plan.added.schema().types());
        if (plan.validity != null) {
            types.addAll(List.of(Type.INT64, Type.INT64));
        }
        sort = new ExternalSort(types, resources);
        timeline = new Timeline(plan, duplicates, resources.limits(), answers);
    }

    void add(Batch batch) {
        Batch usable = plan.withoutUnmatchable(batch);
        if (usable.size() > 0) {
            Batch added = plan.added.apply(usable);
            sort.add(
                    plan.validity == null ? added : added.plus(spans(usable, plan.validity)),
                    () -> plan.placesOf(usable));
        }
    }

    /** Takes rows of a lookup by key alone that had been laid out as answers. */
    void addAnswers(Batch answers) {
        sort.add(plan.addedOf(answers), () -> answers.column(LookupPlan.PLACE));
    }

    /** Gives some more answers. False once all have been given. */
    boolean advance() {
        Batch sorted = sort.next();
        if (sorted == null) {
            timeline.finish();
            return false;
        }
        timeline.accept(sorted);
        return true;
    }

    /** The number of keys that have rows in conflict, among the answers given. */
    long conflictingKeys() {
        return timeline.conflictingKeys();
    }

    /** Each version's last moment, and its number in the reference, which the sort by date would lose. */
    private Batch spans(Batch batch, Validity validity) {
        Vector ends = validity.to() == null
                ? Vector.allNull(batch.size())
                : validity.to().of(batch);
        long[] lasts = new long[batch.size()];
        long[] numbers = new long[batch.size()];
        for (int row = 0; row < lasts.length; row++) {
            lasts[row] = ends.isNull(row) ? Long.MAX_VALUE : ends.getLong(row) - 1;
            numbers[row] = rows++;
        }
        return new Batch(lasts.length, new Vector(lasts.length, lasts, null), new Vector(lasts.length, numbers, null));
    }

    @Override
    public void close() {
        sort.close();
    }
}
