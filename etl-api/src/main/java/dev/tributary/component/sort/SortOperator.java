package dev.tributary.component.sort;

import dev.tributary.data.Batch;
import dev.tributary.data.Vector;
import dev.tributary.data.key.KeyEncoder;
import dev.tributary.data.key.KeySequence;
import dev.tributary.plan.Projection;
import dev.tributary.runtime.Completion;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.sort.ExternalSort;
import org.jspecify.annotations.Nullable;

/** A sink until its input ends, and then a source. */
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

    SortOperator(
            OperatorContext context,
            KeyEncoder encoder,
            Projection chosen,
            @Nullable KeyEncoder outputKeys,
            boolean distinct) {
        this.outputKeys = outputKeys;
        this.context = context;
        this.encoder = encoder;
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
        int[] firsts = new int[rows.size()];
        int count = 0;
        for (int row = 0; row < firsts.length; row++) {
            if (sequence.step(keys, row) > 0) {
                firsts[count++] = row;
            }
        }
        sequence.pass(keys);
        context.count("rows with a repeated key dropped", rows.size() - count);
        return rows.gather(firsts, count);
    }

    @Override
    public void close() {
        sort.close();
    }
}
