package dev.tributary.component.select;

import dev.tributary.plan.Columns;
import dev.tributary.plan.Component;
import dev.tributary.plan.ComponentBinder;
import dev.tributary.plan.Distribution;
import dev.tributary.plan.Input;
import dev.tributary.plan.Node;
import dev.tributary.plan.Port;
import dev.tributary.plan.Projection;
import dev.tributary.runtime.Operator;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;

@Doc("Keeps, reorders and renames columns.")
@Element("select")
public record Select(
        @Doc(Input.DOC) @Default(Input.ABOVE) Input input,
        @Doc(Columns.DOC) Columns columns) implements Component {
    @Override
    public Node bind(ComponentBinder binder) {
        Port rows = binder.resolve(input);
        Projection chosen = columns.resolve(rows.schema());
        return Node.builder()
                .reading(rows)
                .producing(chosen.schema(), chosen.keep(rows.ordering()))
                .runBy(context -> Operator.mapping(context, chosen::apply))
                .distributed(Distribution.BY_ROW);
    }
}
