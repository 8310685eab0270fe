package dev.tributary.ssis.component;

import dev.tributary.ssis.dtsx.DataType;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.flow.Feed;
import dev.tributary.ssis.scope.Naming;
import dev.tributary.xml.Tag;
import java.util.ArrayList;
import java.util.List;

/** What all sources share: declared columns, a claimed order, cut text and the error output. */
final class SourceColumns {
    final List<Tag> derived = new ArrayList<>();
    Feed feed = Feed.EMPTY;

    private final ComponentConverter owner;
    private final Dts output;
    private final List<String> dispositions = new ArrayList<>();

    SourceColumns(ComponentConverter owner, Dts output) {
        this.owner = owner;
        this.output = output;
    }

    /** Returns its name. */
    String add(Dts column) {
        feed = feed.plus(column);
        return feed.nameOf(column);
    }

    private Tag declare(Dts column) {
        DataType type = DataType.of(column);
        String name = add(column);
        dispositions.add(Errors.ofConversion(column, type));
        if (Errors.cuts(column, type)) {
            derived.add(Tag.column(name)
                    .set("type", type.ours())
                    .text("LEFT(" + Naming.column(name) + ", " + type.length() + ")"));
            return Tag.column(name);
        }
        return Tag.column(name).set("type", type.ours(), "string");
    }

    /** A column that is found by its name at the source. */
    Tag named(Dts column) {
        return declare(column).set("from", Tag.literal(owner.externalName(column)), feed.nameOf(column));
    }

    List<Tag> allNamed() {
        return output.items("outputColumns").stream().map(this::named).toList();
    }

    /** The columns of a file by position, including those that SSIS passed over. */
    List<Tag> positioned(List<Dts> fields) {
        List<Tag> columns = new ArrayList<>();
        for (Dts field : fields) {
            columns.add(owner.mappedTo(field, fields, output)
                    .map(this::declare)
                    .orElseGet(() -> Tag.column(feed.free(field.name()))));
            feed = feed.holding(ComponentConverter.namesOf(columns));
        }
        return columns;
    }

    /** {@code condition} is empty, or one that rows must meet. */
    void finish(Tag tag, String condition) {
        KeyColumns keys = KeyColumns.claimed(owner, output.items("outputColumns"), Integer.MAX_VALUE);
        if (output.is("isSorted") && !keys.columns().isEmpty()) {
            keys.writeTo(tag, "sorted-by", feed);
        }
        boolean isFirst = output == owner.output(0);
        Feed rows = owner.outputOf(isFirst ? owner.add(tag) : owner.addHelper(tag), "", feed);
        Feed kept = condition.isEmpty() ? rows : owner.through(new Tag("filter").set("where", condition), rows);
        owner.flow.give(output, owner.derive(kept, derived));
        if (isFirst) {
            owner.errors.apply(tag, dispositions, rows);
        }
    }
}
