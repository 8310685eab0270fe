package dev.tributary.component.sort;

import dev.tributary.data.Batch;
import dev.tributary.data.Ordering;
import dev.tributary.data.Schema;
import dev.tributary.data.Vector;
import dev.tributary.data.key.KeyEncoder;
import dev.tributary.data.key.KeySequence;
import dev.tributary.plan.Projection;
import dev.tributary.runtime.Completion;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.sort.ExternalSort;
import org.jspecify.annotations.Nullable;

/**
 * A sink until its input ends, and then a source. An {@link ExternalSort} holds the chosen columns, within the budget.
 * The sorted rows carry their encoded keys, so that a join need not encode them again.
 */
final class SortOperator implements Operator {
    private final OperatorContext context;
    private final KeyEncoder encoder;
    private final Projection chosen;
    /** Null if some key is not among the chosen columns. */
    private final @Nullable KeyEncoder outputKeys;

    private final boolean distinct;
    private final ExternalSort sort;

    private final KeySequence sequence = new KeySequence();
    private long taken;
    private long given;

    SortOperator(OperatorContext context, Schema input, Ordering order, Projection chosen, boolean distinct) {
        Ordering kept = chosen.keep(order);
        outputKeys = kept.keys().size() == order.keys().size() ? new KeyEncoder(chosen.schema(), kept) : null;
        encoder = new KeyEncoder(input, order);
        this.context = context;
        this.chosen = chosen;
        this.distinct = distinct;
        sort = new ExternalSort(chosen.schema().types(), context.resources());
    }

    @Override
    public void accept(int input, Batch batch) {
        taken += batch.size();
        sort.add(chosen.apply(batch), () -> encoder.encodeMarked(batch));
    }

    @Override
    public boolean advance() {
        Batch keyed = sort.next();
        if (keyed == null) {
            return false;
        }
        given += keyed.size();
        Batch rows = keyed.select(1, keyed.width());
        rows = outputKeys == null ? rows : outputKeys.attachMarked(rows, keyed.column(0));
        context.emit(0, distinct ? firstOfEachKey(rows, keyed.column(0)) : rows);
        return true;
    }

    @Override
    public Completion share() {
        return new Completion(given, taken);
    }

    private Batch firstOfEachKey(Batch rows, Vector keys) {
        Batch firsts = rows.filter(row -> sequence.step(keys, row) > 0);
        sequence.pass(keys);
        context.count("rows with a repeated key dropped", rows.size() - firsts.size());
        return firsts;
    }

    @Override
    public void close() {
        sort.close();
    }
}
