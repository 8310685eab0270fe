package dev.tributary.component.scd;

import dev.tributary.component.errors.ErrorPolicy;
import dev.tributary.data.Batch;
import dev.tributary.data.Collation;
import dev.tributary.data.Column;
import dev.tributary.data.Ordering;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.key.KeyEncoder;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.runtime.sort.ExternalSort;
import dev.tributary.runtime.spill.Spool;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts faults that are found in key order back in the input's order, and sends their rows to the error output. */
final class Rejects implements AutoCloseable {
    private static final Schema FAULT = new Schema(List.of(
            new Column("row", Type.INT64),
            new Column("column", Type.INT32),
            new Column("code", Type.STRING),
            new Column("message", Type.STRING)));

    private final OperatorContext context;
    private final ErrorPolicy policy;
    private final boolean redirects;
    private final KeyEncoder byRow =
            new KeyEncoder(FAULT, new Ordering(List.of(new Ordering.Key(0, false, Collation.BINARY))));
    private final Spool input;
    private final ExternalSort sort;
    private final VectorBuilder[] found = new VectorBuilder[FAULT.size()];
    private int unsorted;
    private boolean any;
    private long rowsIn;
    private long rowsOut;
    private @Nullable Batch sorted;
    private int nextSorted;

    Rejects(ScdPlan plan, OperatorContext context) {
        this.context = context;
        policy = new ErrorPolicy(plan.scd.errors(), plan.chosen.schema(), context);
        redirects = plan.scd.errors().redirects();
        input = new Spool(plan.input.types(), context.resources());
        sort = new ExternalSort(FAULT.types(), context.resources());
    }

    /** Takes each batch of the input, with the faults that are known already. */
    void keep(Batch batch, List<RowFault> faults) {
        if (!redirects) {
            policy.judge(batch, faults);
            return;
        }
        input.add(batch);
        faults.forEach(fault -> add(rowsIn + fault.row(), fault.column(), fault.code(), fault.message()));
        rowsIn += batch.size();
    }

    /** A fault that is found after the sort. {@code number} is the row's place in the input. */
    void add(Row row, long number, int column, ErrorCode code, String message) {
        if (!redirects) {
            policy.judge(row.alone(), new ArrayList<>(List.of(new RowFault(0, column, code, message, null))));
        }
        add(number, column, code, message);
    }

    private void add(long row, int column, ErrorCode code, String message) {
        if (unsorted++ == 0) {
            Arrays.setAll(found, at -> new VectorBuilder(16));
        }
        found[0].appendLong(row);
        found[1].appendLong(column);
        found[2].appendString(code.name());
        found[3].appendString(message);
        any = true;
        if (found[3].byteCount() >= context.resources().limits().batchBytes()) {
            sortFound();
        }
    }

    private void sortFound() {
        if (unsorted > 0) {
            Batch faults = new Batch(
                    unsorted, Arrays.stream(found).map(VectorBuilder::build).toArray(Vector[]::new));
            sort.add(faults, () -> byRow.encode(faults));
            unsorted = 0;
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
        for (Batch next = peek();
                next != null && next.column(1).getLong(nextSorted) < rowsOut + batch.size();
                next = peek()) {
            faults.add(new RowFault(
                    (int) (next.column(1).getLong(nextSorted) - rowsOut),
                    (int) next.column(2).getLong(nextSorted),
                    ErrorCode.valueOf(next.column(3).getString(nextSorted)),
                    next.column(4).getString(nextSorted),
                    null));
            nextSorted++;
        }
        rowsOut += batch.size();
        policy.judge(batch, faults).emitRejected(batch, context, 0);
        return true;
    }

    /** The batch that has the next fault, after its sort key. */
    private @Nullable Batch peek() {
        if (nextSorted >= 0 && (sorted == null || nextSorted == sorted.size())) {
            sorted = sort.next();
            nextSorted = sorted == null ? -1 : 0;
        }
        return sorted;
    }

    @Override
    public void close() {
        input.close();
        sort.close();
    }
}
