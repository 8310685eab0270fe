package dev.tributary.component.sort;

import dev.tributary.data.Collation;
import dev.tributary.data.Ordering;
import dev.tributary.lineage.Influence;
import dev.tributary.plan.Columns;
import dev.tributary.plan.Component;
import dev.tributary.plan.ComponentBinder;
import dev.tributary.plan.Distribution;
import dev.tributary.plan.Input;
import dev.tributary.plan.Node;
import dev.tributary.plan.Port;
import dev.tributary.plan.Projection;
import dev.tributary.plan.SortKeys;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;

@Doc("Orders rows by `by`. Stable, and spills when the memory budget is short.")
@Element("sort")
public record Sort(
        @Doc(Input.DOC) @Default(Input.ABOVE) Input input,
        @Doc("The keys, each perhaps followed by `desc`.") SortKeys by,

        @Doc("How text compares: `binary`, `ignore-case` or a language tag.") @Default("binary")
        Collation collation,

        @Doc(Columns.DOC) @Default(Columns.ALL) Columns columns,

        @Doc("Whether to keep only the first row of each key.") @Default("false")
        boolean distinct)
        implements Component {

    @Override
    public Node bind(ComponentBinder binder) {
        Port rows = binder.resolve(input);
        Ordering attempted = binder.attempt(() -> by.resolve(rows.schema(), collation));
        Projection chosen = columns.resolve(rows.schema());
        return node(rows, binder.require(attempted), chosen, distinct);
    }

    /** Also the second stage of a source that is {@link Distribution.ThenSorted}. */
    public static Node node(Port rows, Ordering order, Projection chosen, boolean distinct) {
        return Node.builder()
                .reading(rows)
                .influencedBy(Influence.SORT, rows, order.columns())
                .producing(chosen.schema(), chosen.keep(order))
                .runBy(context -> new SortOperator(context, rows.schema(), order, chosen, distinct))
                .distributed(Distribution.ByKey.of(rows.schema(), order));
    }
}
