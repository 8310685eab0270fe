package dev.tributary.component.lookup;

import dev.tributary.component.errors.ErrorOptions;
import dev.tributary.data.Collation;
import dev.tributary.data.Ordering;
import dev.tributary.data.Schema;
import dev.tributary.plan.Columns;
import dev.tributary.plan.Component;
import dev.tributary.plan.ComponentBinder;
import dev.tributary.plan.Input;
import dev.tributary.plan.KeyPairs;
import dev.tributary.plan.Node;
import dev.tributary.plan.Port;
import dev.tributary.spec.Default;
import dev.tributary.spec.Doc;
import dev.tributary.spec.Element;
import dev.tributary.spec.Group;

/** Adds to each row the columns of the reference row that has its key. Keeps the input's order. */
@Element("lookup")
public record Lookup(
        @Doc("The output to read. By default, that of the component above, unless that is the reference.")
        @Default(Input.ABOVE)
        Input input,

        @Doc("The output to look in.") Input reference,

        @Doc("The keys, the input's first: `Dept_No`, or `Email = address, Year`.")
        KeyPairs on,

        @Doc(
                "The reference's columns to add; `as` renames one. `*` is all but the keys and the validity dates, and an empty list adds none.")
        @Default(Columns.ALL)
        AddedColumns columns,

        @Doc("Which texts are equal: `binary`, `ignore-case` or a language tag.") @Default("binary")
        Collation collation,

        @Doc("What to do when a row matches several that differ in the added columns.") @Default("fail")
        Duplicates duplicates,

        @Group NoMatchOptions noMatch,
        @Group ValidityOptions validity)
        implements Component {

    @Override
    public Node bind(ComponentBinder binder) {
        Port rows = binder.resolve(input);
        Node.Builder node = Node.builder().pulling(rows);
        Port known = binder.resolve(reference);
        LookupPlan plan = new LookupPlan(this, rows, known);
        return addOutputs(node.reading(known), plan)
                .runBy(context -> new LookupOperator(context, plan, noMatch, null, CacheMode.FULL));
    }

    private Node.Builder addOutputs(Node.Builder node, LookupPlan plan) {
        Schema rows = plan.input.schema();
        Ordering order = plan.input.ordering();
        NoMatch action = noMatch.action();
        node.producing(
                rows.plus(plan.added.schema().columns().stream()
                        .map(column -> action == NoMatch.IGNORE ? column.nullable() : column)
                        .toList()),
                order);
        return switch (action) {
            case REDIRECT -> node.producing("no-match", rows, order);
            case ERROR -> node.producing(ErrorOptions.OUTPUT, rows.plus(ErrorOptions.COLUMNS), order);
            case FAIL, IGNORE -> node;
        };
    }
}
