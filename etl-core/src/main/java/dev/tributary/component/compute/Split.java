package dev.tributary.component.compute;

import dev.tributary.component.errors.ErrorOptions;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.expression.ExpressionOptions;
import dev.tributary.expression.Formula;
import dev.tributary.expression.eval.Expression;
import dev.tributary.lineage.Influence;
import dev.tributary.plan.Binder;
import dev.tributary.plan.Component;
import dev.tributary.plan.ComponentBinder;
import dev.tributary.plan.Input;
import dev.tributary.plan.Node;
import dev.tributary.plan.Port;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Fixed;
import dev.tributary.spec.Group;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

@Doc("Sends each row to the first case that is true for it, or else to `default`. Every output keeps the order.")
@Element("split")
public record Split(
        @Doc(Input.DOC) @Default(Input.ABOVE) Input input,
        @Doc(NullCondition.DOC) @Default("false") NullCondition nullCondition,
        @Group ExpressionOptions options,
        @Group ErrorOptions errors,

        @Doc("The cases, in the order in which they are tried.")
        List<Case> cases)
        implements Component {
    private static final String REST = "default";

    @Element("case")
    public record Case(
            Position position,

            @Doc("Its rows are read as `split.name`.") @Fixed
            String name,

            @Doc("The condition that takes a row.") Formula when) {
        public Case {
            name = name.strip();
            if (name.isEmpty()
                    || name.contains(".")
                    || name.equalsIgnoreCase(REST)
                    || name.equalsIgnoreCase(ErrorOptions.OUTPUT)) {
                throw new Mistake(
                        "a case cannot have that name. Choose one without a dot, other than default and error.");
            }
        }
    }

    public Split {
        if (cases.isEmpty()) {
            throw new Mistake("it has no cases. Add <case name=\"...\" when=\"...\"/>.");
        }
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (Case each : cases) {
            if (!names.add(each.name)) {
                throw new Mistake(
                        "two cases are named \"" + each.name + "\". Rename one, or join their conditions with or.");
            }
        }
    }

    @Override
    public Node bind(ComponentBinder binder) {
        Port rows = binder.resolve(input);
        Node.Builder node = Node.builder().reading(rows);
        List<Routing.Route> routes = new ArrayList<>();
        for (Case each : cases) {
            Binder own = binder.at(each.position, "case", each.name);
            Expression condition = own.attempt(() -> each.when.bindCondition(options.over(rows.schema(), own)));
            if (condition != null) {
                routes.add(new Routing.Route(each.name, own.label() + ": ", condition));
                node.influencedBy(Influence.FILTER, rows, each.when.columnsIn(rows.schema()));
            }
            node.producing(each.name, rows.schema(), rows.ordering());
        }
        node.producing(REST, rows.schema(), rows.ordering());
        return new Routing.Rules(routes, true, nullCondition, errors).toNode(node, rows);
    }
}
