package dev.tributary.component.aggregate;

import dev.tributary.component.aggregate.fold.Folding;
import dev.tributary.component.compute.BatchOperator;
import dev.tributary.component.errors.ErrorOptions;
import dev.tributary.component.errors.ErrorPolicy;
import dev.tributary.component.errors.Rejections;
import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.runtime.OperatorContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Evaluates arguments and encodes keys on the workers, and folds them on the driver. Its second output is the errors. */
public class TotalsOperator extends BatchOperator<TotalsOperator.Prepared> {
    private final Totals totals;
    private final Folding fold;
    private boolean hasAllRows;

    /** The keys and arguments of some rows, and those keys encoded. */
    protected record Prepared(Batch rows, Batch keys, List<RowFault> faults) {}

    /** {@code groups} receives rows of {@link Totals#schema}, in key order. */
    public TotalsOperator(OperatorContext context, Totals totals, ErrorOptions errors, Consumer<Batch> groups) {
        this(context, totals, errors, totals.fold(context.resources(), groups));
    }

    TotalsOperator(OperatorContext context, Totals totals, ErrorOptions errors, Folding fold) {
        super(context, new ErrorPolicy(errors, totals.owners(), context, totals.mayFail()));
        this.totals = totals;
        this.fold = fold;
    }

    @Override
    protected @Nullable Prepared compute(Batch input) {
        List<RowFault> faults = new ArrayList<>();
        Batch rows = totals.evaluate(input, faults);
        return rows == null ? null : new Prepared(rows, fold.keysOf(rows), faults);
    }

    @Override
    protected void emit(Batch input, Prepared prepared) {
        Rejections verdict = policy.judge(input, prepared.faults);
        fold.add(verdict.keep(prepared.rows), verdict.keep(prepared.keys));
        verdict.emitRejected(input, context, 1);
    }

    @Override
    public boolean advance() {
        hasAllRows = hasAllRows || !super.advance();
        return !hasAllRows || fold.advance();
    }

    @Override
    public void close() {
        super.close();
        fold.close();
    }
}
