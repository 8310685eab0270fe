package dev.tributary.component.compute;

import dev.tributary.component.errors.ErrorOptions;
import dev.tributary.expression.ExpressionOptions;
import dev.tributary.expression.Formula;
import dev.tributary.expression.eval.Expression;
import dev.tributary.lineage.Influence;
import dev.tributary.plan.Component;
import dev.tributary.plan.ComponentBinder;
import dev.tributary.plan.Input;
import dev.tributary.plan.Node;
import dev.tributary.plan.Port;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Group;
import java.util.List;

@Doc("Keeps the rows for which a condition is true, in their order.")
@Element("filter")
public record Filter(
        @Doc(Input.DOC) @Default(Input.ABOVE) Input input,
        @Doc("The condition that a row must meet.") Formula where,
        @Doc(NullCondition.DOC) @Default("false") NullCondition nullCondition,
        @Group ExpressionOptions options,
        @Group ErrorOptions errors)
        implements Component {

    @Override
    public Node bind(ComponentBinder binder) {
        Port rows = binder.resolve(input);
        Expression condition = where.bindCondition(options.over(rows.schema(), binder));
        Routing.Rules rules =
                new Routing.Rules(List.of(new Routing.Route("where", "", condition)), false, nullCondition, errors);
        return rules.toNode(
                Node.builder()
                        .reading(rows)
                        .influencedBy(Influence.FILTER, rows, where.columnsIn(rows.schema()))
                        .producing(rows.schema(), rows.ordering()),
                rows);
    }
}
