package dev.tributary.component.check;

import dev.tributary.data.Type;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.Component;
import dev.tributary.plan.ComponentBinder;
import dev.tributary.plan.Input;
import dev.tributary.plan.Node;
import dev.tributary.plan.Port;
import dev.tributary.runtime.Operator;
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
        if (!type.isExactNumber() && !type.equals(Type.FLOAT64)) {
            binder.error("\"" + variable + "\" is " + type.withArticle() + ". Declare it with type=\"int64\".");
        }
        return Node.builder()
                .reading(rows)
                .producing(rows.schema(), rows.ordering())
                .runBy(context -> {
                    Tally tally = new Tally(binder.scope(), variable);
                    if (!tally.equals(
                            context.transaction().enlist(List.of(Tally.class, variable), Tally.class, () -> tally))) {
                        throw RunFailure.other("another row-count in this data flow sets \"" + variable
                                + "\" too. Give each its own variable.");
                    }
                    return Operator.mapping(context, tally::count);
                });
    }
}
