package dev.tributary.component.compare;

import dev.tributary.component.join.JoinKeys;
import dev.tributary.data.Collation;
import dev.tributary.diagnostic.Mistake;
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
import dev.tributary.spec.Named;
import org.jspecify.annotations.Nullable;

@Doc("Sorts the rows of two streams in key order into new, changed, deleted and same.")
@Element("compare")
public record Compare(
        @Doc("The rows as they were.") @Named("old") Input before,
        @Doc("The rows as they are now.") @Named("new") Input after,

        @Doc("The keys: `Id`, or `OldName = NewName, Year`. By default, the inputs' sort keys.") @Nullable
        KeyPairs on,

        @Doc("The columns to compare, written like `on`. By default, all but the keys.") @Nullable
        KeyPairs columns,

        @Doc("The columns not to compare, when `columns` is left out.") @Nullable
        Columns ignore,

        @Doc("How the text of compared columns compares. Keys follow their order's collation.") @Default("binary")
        Collation collation,

        @Doc("What the names of the old values begin with, in the `changed` output.") @Fixed @Default("old_")
        String oldPrefix)
        implements Component {

    public Compare {
        if (columns != null && ignore != null) {
            throw new Mistake("it has both columns and ignore. Remove one.");
        }
    }

    @Override
    public Node bind(ComponentBinder binder) {
        Port oldRows = binder.resolve(before);
        Port newRows = binder.resolve(after);
        JoinKeys keys = new JoinKeys(on, oldRows, newRows);
        keys.checkOrder("old input", "new input", binder);
        Differences differences = new Differences(this, oldRows, newRows, keys.pairs());
        String advice = ", so there is no telling which to compare. Correct the data, add a key to on,"
                + " or keep the first with <sort distinct=\"true\">.";
        return keys.node()
                .producing("new", newRows.schema(), newRows.ordering())
                .producing("changed", differences.schema(), newRows.ordering())
                .producing("deleted", oldRows.schema(), oldRows.ordering())
                .producing("same", newRows.schema(), newRows.ordering())
                .runBy(context -> new CompareOperator(
                        context, keys.side(context, 0, true, advice), keys.side(context, 1, true, advice), differences))
                .distributed(keys.distribution());
    }
}
