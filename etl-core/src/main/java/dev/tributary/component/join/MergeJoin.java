package dev.tributary.component.join;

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
import dev.tributary.spec.Fixed;
import org.jspecify.annotations.Nullable;

@Doc("Joins two streams that are in the order of their keys.")
@Element("merge-join")
public record MergeJoin(
        @Doc("The left input.") Input left,
        @Doc("The right input.") Input right,

        @Doc("Which rows come out.") @Fixed @Default("inner")
        JoinType type,

        @Doc("The keys: `Dept_No`, or `Email = address, Year`. By default, the inputs' sort keys.") @Nullable
        KeyPairs on,

        @Doc("The columns to give. Also takes `left.*`, `right.*`, `left.x` and `right.x`.") @Default(Columns.ALL)
        Columns columns,

        @Doc("Whether NULL keys match each other.") @Default("false")
        boolean nullsEqual,

        @Doc("The side on which a repeated key stops the run.") @Nullable
        Unique unique)
        implements Component {

    public enum Unique {
        LEFT,
        RIGHT,
        BOTH
    }

    @Override
    public Node bind(ComponentBinder binder) {
        Port leftRows = binder.resolve(left);
        Port rightRows = binder.resolve(right);
        JoinKeys keys = new JoinKeys(on, leftRows, rightRows);
        keys.checkOrder("left", "right", binder);
        JoinColumns output = new JoinColumns(columns, leftRows, rightRows, keys, type);
        return keys.node()
                .producing(output.schema(), output.ordering())
                .runBy(context -> new MergeJoinOperator(
                        context,
                        keys.side(context, 0, nullsEqual, ifRepeated(Unique.LEFT)),
                        keys.side(context, 1, nullsEqual, ifRepeated(Unique.RIGHT)),
                        new JoinOutput(context, type, output)))
                .distributed(keys.distribution());
    }

    private @Nullable String ifRepeated(Unique side) {
        return unique == side || unique == Unique.BOTH
                ? ", though unique says it has not. Correct the data, or keep the first with <sort distinct=\"true\">."
                : null;
    }
}
