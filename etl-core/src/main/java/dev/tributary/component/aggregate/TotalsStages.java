package dev.tributary.component.aggregate;

import dev.tributary.component.aggregate.fold.Folding;
import dev.tributary.component.aggregate.fold.TwoFolds;
import dev.tributary.component.errors.ErrorOptions;
import dev.tributary.data.Batch;
import dev.tributary.data.Ordering;
import dev.tributary.data.Schema;
import dev.tributary.plan.Distribution;
import dev.tributary.plan.Distribution.InStages;
import dev.tributary.plan.Node;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import java.util.function.Consumer;
import java.util.function.Function;

/** Spreads a step that folds totals. Row errors are met before the rows are moved, so they keep their order. */
public final class TotalsStages {
    private TotalsStages() {}

    /**
     * For a step whose first output is its groups, or else, if it {@code passesRows}, its input. {@code groups} makes what
     * receives the rows of {@link Totals#schema}.
     */
    public static Node of(
            Node whole,
            Totals totals,
            ErrorOptions errors,
            boolean passesRows,
            Function<OperatorContext, Consumer<Batch>> groups) {
        TwoFolds folds = new TwoFolds(totals.grouping());
        Schema between = folds.between();
        Node.Builder first = Node.builder()
                .reading(whole.inputs().get(0).port())
                .producing(InStages.BETWEEN, between, Ordering.NONE);
        Node.Builder second = Node.builder().reading(InStages.between(between));
        for (Node.Output output : whole.outputs()) {
            (output.name().equals(Node.MAIN) && !passesRows ? second : first)
                    .producing(output.name(), output.schema(), output.ordering());
        }
        Node ofParts = first.runBy(context ->
                new TotalsOperator(
                        context, totals, errors, folds.first(context.resources(), rows -> context.emit(0, rows))) {
                    @Override
                    public void accept(int input, Batch batch) {
                        super.accept(input, batch);
                        if (passesRows) {
                            context.emit(1, batch);
                        }
                    }
                });
        Node ofKeys = second.runBy(context -> running(folds.second(context.resources(), groups.apply(context))));
        return whole.distributed(new InStages(
                ofParts.distributed(Distribution.BY_ROW),
                ofKeys.distributed(Distribution.ByKey.of(between, totals.order()))));
    }

    private static Operator running(Folding fold) {
        return new Operator() {
            @Override
            public void accept(int input, Batch batch) {
                fold.add(batch, fold.keysOf(batch));
            }

            @Override
            public boolean advance() {
                return fold.advance();
            }

            @Override
            public void close() {
                fold.close();
            }
        };
    }
}
