package dev.tributary.jdbc.scd;

import dev.tributary.component.errors.ErrorPolicy;
import dev.tributary.data.Batch;
import dev.tributary.data.Collation;
import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.key.KeyEncoder;
import dev.tributary.jdbc.read.FaultRows;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.sort.ExternalSort;
import dev.tributary.runtime.spill.Spool;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Puts faults that are found in key order back in the input's order, and sends their rows to the error output. */
final class Rejects implements AutoCloseable {
    private final OperatorContext context;
    private final ErrorPolicy policy;
    private final boolean redirects;
    private final Spool input;
    private final ExternalSort sort;
    private final FaultRows unsorted = new FaultRows();
    private final UnaryOperator<Vector> byRow = KeyEncoder.of(Type.INT64, Collation.BINARY);
    private boolean any;
    private long rowsIn;
    private long rowsOut;

    /** The batch that has the next fault; null once there are no more. */
    private @Nullable Batch sorted = new Batch(0);

    private int next;

    Rejects(ScdPlan plan, OperatorContext context) {
        this.context = context;
        policy = new ErrorPolicy(plan.scd.errors(), plan.chosen.schema(), context);
        redirects = plan.scd.errors().redirects();
        input = new Spool(plan.input.types(), context.resources());
        sort = new ExternalSort(FaultRows.TYPES, context.resources());
    }

    /** Takes each batch of the input, with the faults that are known already. */
    void keep(Batch batch, List<RowFault> faults) {
        if (!redirects) {
            policy.judge(batch, faults);
            return;
        }
        input.add(batch);
        faults.forEach(fault -> add(rowsIn + fault.row(), fault));
        rowsIn += batch.size();
    }

    /** A fault that is found after the sort. {@code number} is the row's place in the input. */
    void add(SortedRow row, long number, RowFault fault) {
        if (!redirects) {
            policy.judge(row.alone(), new ArrayList<>(List.of(fault)));
        }
        add(number, fault);
    }

    private void add(long number, RowFault fault) {
        any = true;
        unsorted.add(number, fault);
        if (unsorted.buffer().isFull(context.resources().limits())) {
            sortFound();
        }
    }

    private void sortFound() {
        if (!unsorted.buffer().isEmpty()) {
            Batch faults = unsorted.buffer().take();
            sort.add(faults, () -> byRow.apply(faults.column(0)));
        }
    }

    /** Judges one batch of the input, once every fault is known. Returns false when there are no more. */
    boolean emit() {
        sortFound();
        Batch batch = any ? input.poll() : null;
        if (batch == null) {
            policy.finish();
            return false;
        }
        List<RowFault> faults = new ArrayList<>();
        while (sorted != null && (next == sorted.size() || sorted.column(0).getLong(next) < rowsOut + batch.size())) {
            if (next < sorted.size()) {
                faults.add(FaultRows.read(sorted, next++, rowsOut));
            } else {
                Batch keyed = sort.next();
                sorted = keyed == null ? null : keyed.select(1, keyed.width());
                next = 0;
            }
        }
        rowsOut += batch.size();
        policy.judge(batch, faults).emitRejected(batch, context, 0);
        return true;
    }

    @Override
    public void close() {
        input.close();
        sort.close();
    }
}
