package dev.tributary.component.merge;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.Batch;
import dev.tributary.data.Ordering;
import dev.tributary.data.StoredForm;
import dev.tributary.data.Vector;
import dev.tributary.data.key.KeyEncoder;
import dev.tributary.data.key.Keys;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.WorkAhead;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Holds one batch of each input. A step picks rows in key order until one of those batches is used up, and a worker
 * then copies the picked rows, column by column.
 */
final class MergeOperator implements Operator {
    private final OperatorContext context;
    private final UnitedColumns columns;
    private final KeyEncoder encoder;
    private final WorkAhead<Batch> copying;
    private final int inputs;
    private final PriorityQueue<Cursor> cursors = new PriorityQueue<>(MergeOperator::compare);
    private final Deque<Integer> toPull = new ArrayDeque<>();
    private @Nullable StoredForm form;

    /** The next row of one input. */
    private static final class Cursor {
        final int input;
        final Batch batch;
        final Vector keys;
        int row;

        Cursor(int input, Batch batch, Vector keys) {
            this.input = input;
            this.batch = batch;
            this.keys = keys;
        }
    }

    MergeOperator(OperatorContext context, int inputs, UnitedColumns columns, Ordering order) {
        this.context = context;
        this.inputs = inputs;
        this.columns = columns;
        encoder = new KeyEncoder(columns.schema(), order);
        copying = context.resources().workAhead();
        IntStream.range(0, inputs).forEach(toPull::add);
    }

    @Override
    public boolean advance() {
        while (!toPull.isEmpty()) {
            int input = toPull.remove();
            Batch pulled = context.pull(input);
            if (pulled != null) {
                Batch batch = columns.conform(input, pulled);
                if (form == null) {
                    form = new StoredForm(columns.schema().types(), batch);
                }
                cursors.add(new Cursor(input, form.store(batch), encoder.encode(batch)));
            }
        }
        if (cursors.isEmpty()) {
            copying.drain(this::emit);
            return false;
        }
        pickRows();
        return true;
    }

    private void pickRows() {
        Batch[] batches = new Batch[inputs];
        long bytes = 0;
        for (Cursor cursor : cursors) {
            batches[cursor.input] = cursor.batch;
            bytes = Math.max(bytes, cursor.batch.valueBytes());
        }
        int[] owners = new int[context.resources().limits().batchRows()];
        int[] rows = new int[owners.length];
        int count = pick(owners, rows);
        StoredForm stored = requireNonNull(form);
        copying.submit(bytes, () -> copy(batches, stored, owners, rows, count), this::emit);
    }

    private int pick(int[] owners, int[] rows) {
        int count = 0;
        while (count < rows.length && toPull.isEmpty()) {
            Cursor least = cursors.remove();
            Cursor rival = cursors.peek();
            do {
                owners[count] = least.input;
                rows[count++] = least.row++;
            } while (count < rows.length
                    && least.row < least.batch.size()
                    && (rival == null || compare(least, rival) < 0));
            if (least.row < least.batch.size()) {
                cursors.add(least);
            } else {
                toPull.add(least.input);
            }
        }
        return count;
    }

    private static int compare(Cursor first, Cursor second) {
        int order = Keys.compare(first.keys, first.row, second.keys, second.row);
        return order != 0 ? order : first.input - second.input;
    }

    private Batch copy(Batch[] batches, StoredForm stored, int[] owners, int[] rows, int count) {
        Vector[] copied = new Vector[stored.storedTypes().size()];
        Vector[] sources = new Vector[inputs];
        for (int column = 0; column < copied.length; column++) {
            for (int input = 0; input < inputs; input++) {
                sources[input] = batches[input] == null ? Vector.allNull(0) : batches[input].column(column);
            }
            copied[column] = Vector.interleave(sources, owners, rows, count);
        }
        return stored.restore(new Batch(count, copied));
    }

    private void emit(Batch batch) {
        context.emit(0, batch);
    }

    @Override
    public void close() {
        copying.close();
    }
}
