package dev.tributary.ssis.flow;

import dev.tributary.ssis.dtsx.DataType;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.output.Names;
import dev.tributary.ssis.output.Tag;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What all sources share: declared columns, a claimed order, cut text and the error output. */
final class Sources {
    private final Part part;
    private final Dts output;
    private final List<String> dispositions = new ArrayList<>();
    private final List<Tag> derived = new ArrayList<>();
    private Feed feed = Feed.empty();
    private String condition = "";

    Sources(Part part, Dts output) {
        this.part = part;
        this.output = output;
    }

    Tag column(Dts column) {
        DataType type = DataType.of(column);
        feed = feed.plus(column);
        String name = feed.nameOf(column);
        dispositions.add(Errors.ofConversion(column, type));
        if (Errors.cuts(column, type)) {
            derived.add(Tag.column(name)
                    .set("type", type.ours())
                    .text("LEFT(" + Names.term(name) + ", " + type.length() + ")"));
            return Tag.column(name);
        }
        return Tag.column(name).set("type", type.ours(), "string");
    }

    /** A column that is found by its name at the source. */
    Tag named(Dts column) {
        Tag tag = column(column);
        return tag.set("from", Tag.literal(part.externalName(column)), tag.get("name"));
    }

    /** The columns of a file by position, including those that SSIS passed over. */
    List<Tag> positioned(List<Dts> ofFile) {
        List<Tag> columns = new ArrayList<>();
        for (Dts field : ofFile) {
            Optional<Dts> read = part.mappedTo(field, ofFile, output);
            if (read.isEmpty()) {
                columns.add(Tag.column(feed.free(field.name())));
                feed = feed.holding(feed.free(field.name()));
            } else {
                columns.add(column(read.get()));
            }
        }
        return columns;
    }

    String add(Dts column) {
        feed = feed.plus(column);
        return feed.nameOf(column);
    }

    String nameOf(Dts column) {
        return feed.nameOf(column);
    }

    void keepOnly(String where) {
        condition = where;
    }

    void compute(Tag column) {
        derived.add(column);
    }

    void finish(Tag tag) {
        List<Dts> keys = Combinations.ranked(output.items("outputColumns"), "sortKeyPosition");
        if (output.is("isSorted") && !keys.isEmpty()) {
            tag.set("sorted-by", Combinations.order(keys, "sortKeyPosition", feed))
                    .set("collation", Combinations.collation(part, keys, "comparisonFlags"), "binary");
        }
        boolean isFirst = output == part.output(0);
        Feed rows = feed.at(isFirst ? part.main(part.add(tag)) : part.help(tag));
        Feed kept = condition.isEmpty() ? rows : rows.at(part.help(new Tag("filter").set("where", condition), rows));
        part.flow().give(output, part.derive(kept, derived));
        if (isFirst) {
            Errors.apply(part, tag, dispositions, rows);
        }
    }
}
