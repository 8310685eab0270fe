package dev.tributary.component.source;

import dev.tributary.component.errors.ErrorPolicy;
import dev.tributary.component.errors.Rejections;
import dev.tributary.data.Batch;
import dev.tributary.data.OriginTable;
import dev.tributary.data.Origins;
import dev.tributary.data.RowFault;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.diagnostic.Position;
import dev.tributary.runtime.OperatorContext;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The way out of every source: checks required columns and the claimed order, and applies the error policy. Give it the
 * batches in order, on the operator's own thread, and then call {@link #finish}.
 */
public final class SourceOutput {
    private final SourcePlan plan;
    private final OperatorContext context;
    private final ErrorPolicy policy;
    private final @Nullable OrderCheck order;

    /** The file or table that was last entered in the table of origins, and its part of each mark. */
    private @Nullable String entered;

    private long entry;

    SourceOutput(SourcePlan plan, OperatorContext context) {
        this.plan = plan;
        this.context = context;
        policy = new ErrorPolicy(plan.errors(), plan.schema(), context, false);
        order = plan.ordering().isEmpty() ? null : new OrderCheck(plan.schema(), plan.ordering());
    }

    /** Does some of the work of {@link #emit} beforehand, on any thread. */
    public Batch prepare(Batch rows) {
        return order == null || plan.schema().size() > rows.width() ? rows : order.withKeys(rows);
    }

    /** {@code rows} has the declared columns, with NULL wherever {@code faults} has an entry. More may be added to it. */
    public void emit(Batch rows, List<RowFault> faults, Origin origin) {
        Batch marked = marked(rows, origin);
        Rejections verdict = judge(rows, faults, origin);
        Batch good = verdict.keep(marked);
        if (plan.schema().size() > rows.width()) {
            good = good.plus(new Batch(good.size(), repeat(origin.source(), good.size())));
        }
        emitGood(good, row -> origin.positionOf(verdict.originalRow(row), RowFault.WHOLE_ROW));
        emitRejected(verdict, marked, origin);
    }

    /** The first half of {@link #emit}, for a source that sorts its rows. Returns the good ones. */
    public Batch sift(Batch rows, List<RowFault> faults, Origin origin) {
        Batch marked = marked(rows, origin);
        Rejections verdict = judge(rows, faults, origin);
        emitRejected(verdict, marked, origin);
        return verdict.keep(marked);
    }

    /** The second half, for rows that {@link #sift} returned. */
    public void emitGood(Batch good, IntFunction<Position> place) {
        if (order != null && good.size() > 0) {
            order.check(good, place);
        }
        context.emit(0, good);
    }

    private Batch marked(Batch rows, Origin origin) {
        OriginTable table = context.originTable();
        if (table == null) {
            return rows;
        }
        if (!origin.source().equals(entered)) {
            entered = origin.source();
            entry = table.add(origin.places());
        }
        long[] marks = new long[rows.size()];
        for (int row = 0; row < marks.length; row++) {
            marks[row] = entry | origin.placeOf(row);
        }
        return rows.with(Origins.of(table, marks));
    }

    private Rejections judge(Batch rows, List<RowFault> faults, Origin origin) {
        plan.addMissing(rows, faults);
        return policy.judge(rows.size(), faults, fault -> origin.positionOf(fault.row(), fault.column()));
    }

    private void emitRejected(Rejections verdict, Batch marked, Origin origin) {
        if (!verdict.rejected().isEmpty()) {
            context.emit(1, verdict.rejectedOf(marked.select(0, 0)).plus(places(verdict.rejected(), origin)));
        }
    }

    /** Call this after the last row. */
    public void finish() {
        finish(true);
    }

    /** The same. Unless it {@code needsAGoodRow}, every row may have been redirected. */
    public void finish(boolean needsAGoodRow) {
        if (order != null) {
            context.settle(order.ends());
        }
        policy.finish();
        if (needsAGoodRow) {
            policy.requireAGoodRow();
        }
    }

    private static Batch places(List<RowFault> rejected, Origin origin) {
        VectorBuilder lines = new VectorBuilder(rejected.size());
        VectorBuilder texts = new VectorBuilder(rejected.size());
        for (RowFault fault : rejected) {
            lines.appendLong(origin.positionOf(fault.row(), RowFault.WHOLE_ROW).line());
            texts.appendString(origin.textOf(fault.row()));
        }
        return new Batch(rejected.size(), repeat(origin.source(), rejected.size()), lines.build(), texts.build());
    }

    private static Vector repeat(String text, int rows) {
        VectorBuilder one = new VectorBuilder(1);
        one.appendString(text);
        return one.build().gather(new int[rows], rows);
    }
}
