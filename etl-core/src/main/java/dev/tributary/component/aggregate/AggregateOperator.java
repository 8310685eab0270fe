package dev.tributary.component.aggregate;

import dev.tributary.component.compute.BatchOperator;
import dev.tributary.component.errors.ErrorOptions;
import dev.tributary.component.errors.ErrorPolicy;
import dev.tributary.component.errors.Rejections;
import dev.tributary.data.Batch;
import dev.tributary.data.Ordering;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.plan.ComponentBinder;
import dev.tributary.plan.Distribution;
import dev.tributary.plan.Distribution.InStages;
import dev.tributary.plan.Node;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Evaluates arguments and encodes keys on the workers, and totals them on the driver. Its second output is the errors. */
public final class AggregateOperator extends BatchOperator<AggregateOperator.Evaluated> {
    private final Plan plan;
    private final UnaryOperator<Batch> withKeys;
    private final Operator totals;
    private boolean hasAllRows;

    protected record Evaluated(Batch rows, List<RowFault> faults) {}

    /**
     * A step that totals its input.
     *
     * @param passesRows whether its first output is its input, and not its groups
     * @param groups makes what receives the rows of {@link AggregateCalls#schema}, in key order
     */
    public record Plan(
            AggregateCalls calls,
            ErrorOptions errors,
            boolean passesRows,
            Function<OperatorContext, Consumer<Batch>> groups) {
        /** Completes a node that has its input and its outputs. */
        public Node run(Node.Builder node, ComponentBinder binder) {
            Node whole = node.runBy(context -> {
                Aggregator all = new Aggregator(
                        calls.grouping(), calls.orderedKeys(), context.resources(), groups.apply(context));
                return new AggregateOperator(context, this, all::withKeys, all);
            });
            return binder.mayBeSpread() ? whole.distributed(inStages(whole)) : whole;
        }

        /** Row errors are met before the rows are moved, so they keep their order. */
        private Distribution inStages(Node whole) {
            TwoStages stages = new TwoStages(calls.grouping());
            Schema between = stages.between();
            Node.Builder first = Node.builder().reading(whole.inputs().get(0).port());
            Node.Builder second = Node.builder().reading(InStages.between(between));
            Node.Output main = whole.outputs().get(0);
            (passesRows ? first : second).producing(main.schema(), main.ordering());
            first.producing(InStages.BETWEEN, between, Ordering.NONE);
            whole.outputs().stream()
                    .skip(1)
                    .forEach(side -> first.producing(side.name(), side.schema(), side.ordering()));
            Node ofParts = first.runBy(context -> {
                Operator partial = stages.first(context.resources(), rows -> context.emit(passesRows ? 1 : 0, rows));
                return new AggregateOperator(context, this, rows -> rows, partial);
            });
            Node ofKeys = second.runBy(context -> stages.second(context.resources(), groups.apply(context)));
            return new InStages(
                    ofParts.distributed(Distribution.BY_ROW),
                    ofKeys.distributed(Distribution.ByKey.of(between, calls.order())));
        }
    }

    private AggregateOperator(OperatorContext context, Plan plan, UnaryOperator<Batch> withKeys, Operator totals) {
        super(context, new ErrorPolicy(plan.errors, plan.calls.owners(), context, plan.calls.mayFail()));
        this.plan = plan;
        this.withKeys = withKeys;
        this.totals = totals;
    }

    @Override
    public void accept(int input, Batch batch) {
        super.accept(input, batch);
        if (plan.passesRows) {
            context.emit(0, batch);
        }
    }

    @Override
    protected @Nullable Evaluated compute(Batch input) {
        List<RowFault> faults = new ArrayList<>();
        Batch rows = plan.calls.evaluate(input, faults);
        return rows == null ? null : new Evaluated(withKeys.apply(rows), faults);
    }

    @Override
    protected void emit(Batch input, Evaluated evaluated) {
        Rejections rejections = policy.judge(input, evaluated.faults);
        Batch good = rejections.keep(evaluated.rows);
        if (good.size() > 0) {
            totals.accept(0, good);
        }
        rejections.emitRejected(input, context, 1);
    }

    @Override
    public boolean advance() {
        hasAllRows = hasAllRows || !super.advance();
        return !hasAllRows || totals.advance();
    }

    @Override
    public void close() {
        super.close();
        totals.close();
    }
}
