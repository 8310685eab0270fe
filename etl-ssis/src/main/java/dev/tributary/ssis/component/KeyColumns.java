package dev.tributary.ssis.component;

import static dev.tributary.ssis.dtsx.Unconvertible.refuseIf;
import static java.util.stream.Collectors.joining;

import dev.tributary.plan.ListLexer;
import dev.tributary.ssis.dtsx.Codes;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.flow.Feed;
import dev.tributary.xml.Tag;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** The columns that rows are sorted by, in their order. A negative position is a descending key. */
record KeyColumns(ComponentConverter owner, List<Dts> columns, String position, String flags) {
    /** Those of a sort. */
    static KeyColumns wanted(ComponentConverter owner) {
        return among(owner, owner.inputColumns(), "NewSortKeyPosition", "NewComparisonFlags", Integer.MAX_VALUE);
    }

    /** The first of those that SSIS takes an output to be sorted by. */
    static KeyColumns claimed(ComponentConverter owner, List<Dts> columns, int most) {
        return among(owner, columns, "sortKeyPosition", "comparisonFlags", most);
    }

    private static KeyColumns among(ComponentConverter owner, List<Dts> all, String position, String flags, int most) {
        List<Dts> keys = all.stream()
                .filter(column -> column.number(position) != 0)
                .sorted(Comparator.comparing(column -> Math.abs(column.number(position))))
                .limit(Math.max(0, most))
                .toList();
        return new KeyColumns(owner, keys, position, flags);
    }

    /** Sets the order in one attribute of the element, and its collation in another. */
    Tag writeTo(Tag tag, String attribute, Feed feed) {
        String order = columns.stream()
                .map(key -> ListLexer.quote(feed.nameOf(key)) + (key.number(position) < 0 ? " desc" : ""))
                .collect(joining(", "));
        return tag.set(attribute, order).set("collation", collation(owner, flagsOfText()), "binary");
    }

    List<Integer> flagsOfText() {
        return columns.stream()
                .filter(key -> owner.typeOf(key).isText())
                .map(key -> key.number(flags))
                .toList();
    }

    /** One locale serves the whole data flow, since a join's inputs must have one collation. */
    static String collation(ComponentConverter owner, List<Integer> flags) {
        refuseIf(
                Set.copyOf(flags).size() > 1,
                "Its text keys compare in different ways. Derive a key in one case for those that ignore it.");
        int locale = owner.kind.equals("sort") ? owner.localeId() : owner.scope.localeId();
        return flags.isEmpty() ? "binary" : Codes.collation(locale, flags.get(0));
    }
}
