package dev.tributary.component.sort;

import dev.tributary.data.Batch;
import dev.tributary.data.KeyEncoder;
import dev.tributary.data.KeySequence;
import dev.tributary.data.Vector;
import dev.tributary.plan.Projection;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.Share;
import dev.tributary.runtime.sort.ExternalSort;
import java.util.stream.IntStream;

/** A sink until its input ends, and then a source. */
final class SortOperator implements Operator {
    private final OperatorContext context;
    private final KeyEncoder encoder;
    private final Projection chosen;
    private final boolean distinct;
    private final ExternalSort sort;
    private final int[] afterKey;
    private final KeySequence sequence = new KeySequence();
    private long taken;
    private long given;

    SortOperator(OperatorContext context, KeyEncoder encoder, Projection chosen, boolean distinct) {
        this.context = context;
        this.encoder = encoder;
        this.chosen = chosen;
        this.distinct = distinct;
        sort = new ExternalSort(chosen.schema().types(), context.resources());
        afterKey = IntStream.rangeClosed(1, chosen.schema().size()).toArray();
    }

    @Override
    public void accept(int input, Batch batch) {
        taken += batch.size();
        sort.add(chosen.apply(batch), () -> encoder.encode(batch));
    }

    @Override
    public boolean advance() {
        Batch keyed = sort.next();
        if (keyed == null) {
            return false;
        }
        given += keyed.size();
        Batch rows = keyed.select(afterKey);
        context.emit(0, distinct ? firstOfEachKey(rows, keyed.column(0)) : rows);
        return true;
    }

    @Override
    public Share share() {
        return new Share(given, taken);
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
