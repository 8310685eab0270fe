package dev.tributary.component.pivot;

import dev.tributary.data.Batch;
import dev.tributary.data.Vector;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;

/** Makes pairs of an input row and a key, a batch at a time, and gathers them column by column. */
final class UnpivotOperator implements Operator {
    private final OperatorContext context;
    private final UnpivotPlan plan;
    private final Unpivot.Nulls nulls;
    private final int batchRows;
    private final int[] rows;
    private final int[] keys;
    private int count;

    UnpivotOperator(OperatorContext context, UnpivotPlan plan, Unpivot.Nulls nulls) {
        this.context = context;
        this.plan = plan;
        this.nulls = nulls;
        batchRows = context.resources().limits().batchRows();
        rows = new int[batchRows + plan.keys.size()];
        keys = new int[rows.length];
    }

    @Override
    public void accept(int input, Batch batch) {
        Vector[][] values = plan.valuesOf(batch);
        Batch passed = plan.passed.apply(batch);
        long dropped = 0;
        for (int row = 0; row < batch.size(); row++) {
            dropped += plan.keys.size() - pair(row, values);
            if (count >= batchRows || row == batch.size() - 1) {
                flush(passed, values);
            }
        }
        if (dropped > 0) {
            context.count("rows with no value dropped", dropped);
        }
    }

    /** Returns the number of rows that this one makes. */
    private int pair(int row, Vector[][] values) {
        int before = count;
        for (int key = 0; key < plan.keys.size(); key++) {
            if (nulls == Unpivot.Nulls.KEEP || hasValue(values, key, row)) {
                rows[count] = row;
                keys[count++] = key;
            }
        }
        if (count == before && nulls == Unpivot.Nulls.KEEP_ONE) {
            rows[count] = row;
            keys[count++] = 0;
        }
        return count - before;
    }

    private static boolean hasValue(Vector[][] values, int key, int row) {
        for (Vector[] byKey : values) {
            if (!byKey[key].isNull(row)) {
                return true;
            }
        }
        return false;
    }

    private void flush(Batch passed, Vector[][] values) {
        Vector[] added = new Vector[1 + values.length];
        added[0] = plan.keys.gather(keys, count);
        for (int column = 0; column < values.length; column++) {
            added[1 + column] = Vector.interleave(values[column], keys, rows, count);
        }
        context.emit(0, passed.gather(rows, count).plus(new Batch(count, added)));
        count = 0;
    }
}
