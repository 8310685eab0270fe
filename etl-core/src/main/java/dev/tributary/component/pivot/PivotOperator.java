package dev.tributary.component.pivot;

import dev.tributary.component.aggregate.GroupOrigin;
import dev.tributary.component.errors.ErrorPolicy;
import dev.tributary.data.Batch;
import dev.tributary.data.Column;
import dev.tributary.data.Ordering;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.key.KeyEncoder;
import dev.tributary.data.key.KeySequence;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Notes which row of the current group has each key, and writes the group's row when the next group begins. It holds a
 * row for each key, and one batch of output.
 */
final class PivotOperator implements Operator {
    private final OperatorContext context;
    private final Plan plan;
    private final ErrorPolicy policy;
    private final GroupOrigin origin;
    private final KeyEncoder groupEncoder;
    private final KeySequence groups = new KeySequence();
    private final int keyColumn;

    /** The row that fills each slot of the current group. */
    private final @Nullable Batch[] batches;

    private final int[] rows;
    private final VectorBuilder[] output;
    private boolean isOpen;
    private int finished;

    /**
     * @param leading gives the columns that come from a group's first row
     * @param sources the input column of each pivoted one
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Plan(
            Pivot element,
            Schema input,
            Ordering groups,
            KeyLiterals keys,
            UnaryOperator<Batch> leading,
            int[] sources,
            Schema output) {}

    PivotOperator(OperatorContext context, Plan plan) {
        this.context = context;
        this.plan = plan;
        policy = new ErrorPolicy(plan.element.errors(), plan.input, context);
        List<Column> groupColumns =
                plan.output.columns().subList(0, plan.groups.keys().size());
        origin = new GroupOrigin(context, "a pivot", groupColumns);
        groupEncoder = new KeyEncoder(plan.input, plan.groups);
        keyColumn = plan.input.indexOf(plan.element.key());
        batches = new Batch[plan.keys.slots.size()];
        rows = new int[batches.length];
        output = new VectorBuilder[plan.output.size()];
        Arrays.setAll(output, column -> new VectorBuilder(0));
    }

    @Override
    public void accept(int input, Batch batch) {
        Vector groupKeys = groupEncoder.encode(batch);
        Vector keys = plan.keys.slots.encode(batch.column(keyColumn));
        Batch leading = plan.leading.apply(batch);
        List<RowFault> faults = new ArrayList<>();
        int skipped = 0;
        for (int row = 0; row < batch.size(); row++) {
            if (groups.step(groupKeys, row) != 0) {
                closeGroup();
            }
            int slot = plan.keys.slots.indexOf(keys, row);
            if (slot < 0 ? plan.element.noMatch() == Pivot.NoMatch.ERROR : batches[slot] != null) {
                faults.add(fault(batch, row, slot));
                continue;
            }
            openGroup(leading, row);
            if (slot < 0) {
                skipped++;
            } else {
                batches[slot] = batch;
                rows[slot] = row;
            }
        }
        groups.pass(groupKeys);
        letGoOf(batch);
        if (skipped > 0) {
            context.count("rows with another key skipped", skipped);
        }
        policy.judge(batch, faults).emitRejected(batch, context, 1);
    }

    @Override
    public boolean advance() {
        closeGroup();
        policy.finish();
        flush();
        return false;
    }

    private void openGroup(Batch leading, int row) {
        for (int column = 0; column < leading.width() && !isOpen; column++) {
            output[column].appendFrom(leading.column(column), row);
        }
        isOpen = true;
    }

    private void closeGroup() {
        if (!isOpen) {
            return;
        }
        int first = output.length - plan.sources.length;
        for (int column = 0; column < plan.sources.length; column++) {
            int slot = plan.keys.slotOf[column];
            Batch batch = batches[slot];
            if (batch == null) {
                output[first + column].appendNull();
            } else {
                output[first + column].appendFrom(batch.column(plan.sources[column]), rows[slot]);
            }
        }
        Arrays.fill(batches, null);
        isOpen = false;
        finished++;
        long bytes = (long) finished * output.length * Long.BYTES;
        for (VectorBuilder column : output) {
            bytes += column.byteCount();
        }
        if (bytes >= context.resources().limits().batchBytes()) {
            flush();
        }
    }

    private void flush() {
        context.emit(0, origin.mark(Batch.of(finished, output)));
        Arrays.setAll(output, column -> new VectorBuilder(finished));
        finished = 0;
    }

    /** Copies the open group's rows, since it could otherwise keep a whole batch alive for each. */
    @SuppressWarnings("ReferenceEquality")
    private void letGoOf(Batch batch) {
        for (int slot = 0; slot < batches.length; slot++) {
            if (batches[slot] == batch) {
                batches[slot] = Batch.concat(List.of(batch.slice(rows[slot], rows[slot] + 1)));
                rows[slot] = 0;
            }
        }
    }

    private RowFault fault(Batch batch, int row, int slot) {
        int[] columns = IntStream.concat(Arrays.stream(plan.groups.columns()), IntStream.of(keyColumn))
                .toArray();
        String values = TextFormatter.describe(plan.input, columns, batch, row);
        String message = slot < 0
                ? "no <column> takes the key of the row with " + values
                : "there is more than one row with " + values + ", and a pivot adds nothing up";
        return new RowFault(row, keyColumn, slot < 0 ? ErrorCode.NO_MATCH : ErrorCode.DUPLICATE, message, null);
    }
}
