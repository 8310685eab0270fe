package dev.tributary.component.check;

import dev.tributary.data.Batch;
import dev.tributary.data.Column;
import dev.tributary.data.Ordering;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.Component;
import dev.tributary.plan.ComponentBinder;
import dev.tributary.plan.Distribution;
import dev.tributary.plan.Input;
import dev.tributary.plan.Node;
import dev.tributary.plan.Port;
import dev.tributary.plan.Scope;
import dev.tributary.runtime.Operator;
import dev.tributary.runtime.OperatorContext;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Fixed;
import java.util.List;

@Doc("Passes rows on, and puts their number in a variable once the data flow has succeeded.")
@Element("row-count")
public record RowCount(
        @Doc(Input.DOC) @Default(Input.ABOVE) Input input,
        @Doc("The variable to set.") @Fixed String variable) implements Component {

    @Override
    public Node bind(ComponentBinder binder) {
        Port rows = binder.resolve(input);
        Type type = binder.scope().typeToAssign(variable);
        if (!type.isNumber()) {
            binder.error("\"" + variable + "\" is " + type.withArticle() + ". Declare it with type=\"int64\".");
        }
        Node whole = Node.builder()
                .reading(rows)
                .producing(rows.schema(), rows.ordering())
                .runBy(context -> Operator.mapping(context, enlist(binder.scope(), context)::count));
        return binder.mayBeSpread() ? whole.distributed(inStages(rows, binder.scope())) : whole;
    }

    /** Tasks pass the rows on, and only their numbers come together. */
    private Distribution inStages(Port rows, Scope scope) {
        Schema sizes = new Schema(List.of(new Column("rows", Type.INT64, true)));
        Node first = Node.builder()
                .reading(rows)
                .producing(rows.schema(), rows.ordering())
                .producing(Distribution.InStages.BETWEEN, sizes, Ordering.NONE)
                .runBy(context -> Operator.mapping(context, batch -> {
                    context.emit(1, new Batch(1, Vector.of(batch.size())));
                    return batch;
                }));
        Node second = Node.builder()
                .reading(Distribution.InStages.between(sizes))
                .runBy(context -> {
                    RowCounter counter = enlist(scope, context);
                    return new Operator() {
                        @Override
                        public void accept(int input, Batch batch) {
                            for (int row = 0; row < batch.size(); row++) {
                                counter.add(batch.column(0).getLong(row));
                            }
                        }
                    };
                });
        return new Distribution.InStages(first.distributed(Distribution.BY_ROW), second);
    }

    private RowCounter enlist(Scope scope, OperatorContext context) {
        RowCounter counter = new RowCounter(scope, variable);
        if (!counter.equals(
                context.transaction().enlist(List.of(RowCounter.class, variable), RowCounter.class, () -> counter))) {
            throw RunFailure.other(
                    "another row-count in this data flow sets \"" + variable + "\" too. Give each its own variable.");
        }
        return counter;
    }
}
