package dev.tributary.ssis.flow;

import static java.util.stream.Collectors.joining;

import dev.tributary.plan.ListLexer;
import dev.tributary.ssis.dtsx.Codes;
import dev.tributary.ssis.dtsx.DataType;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.output.Names;
import dev.tributary.ssis.output.Tag;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Sorting, and the components that bring streams together. */
final class Combinations {
    private static final int FULL = 0;
    private static final int LEFT = 1;

    /** The flags that ignore symbols, or sort punctuation as symbols. Without either, Windows sets hyphens apart. */
    private static final int PUNCTUATION_FLAGS = 0x4 | 0x1000;

    private Combinations() {}

    /** The columns that are keys, in their order. A negative position is a descending key. */
    static List<Dts> ranked(List<Dts> columns, String position) {
        return columns.stream()
                .filter(column -> column.number(position) != 0)
                .sorted(Comparator.comparing(column -> Math.abs(column.number(position))))
                .toList();
    }

    static String order(List<Dts> keys, String position, Feed feed) {
        return keys.stream()
                .map(key -> ListLexer.quote(feed.nameOf(key)) + (key.number(position) < 0 ? " desc" : ""))
                .collect(joining(", "));
    }

    /** One locale serves the whole data flow, since a join's inputs must have one collation. */
    static String collation(Part part, List<Dts> keys, String flagsProperty) {
        return collation(
                part,
                keys.stream()
                        .filter(key -> part.typeOf(key).isText())
                        .map(key -> key.number(flagsProperty))
                        .toList());
    }

    static String collation(Part part, List<Integer> flags) {
        if (Set.copyOf(flags).size() > 1) {
            throw new Unconvertible(
                    "Its text keys compare in different ways. Derive a key in one case for those that ignore it.");
        }
        int locale = Components.kind(part.node()).equals("sort")
                ? part.localeId()
                : part.place().localeId();
        return flags.isEmpty() ? "binary" : Codes.collation(locale, flags.get(0));
    }

    static void noteHyphens(Part part) {
        part.place()
                .note(
                        "Hyphens and apostrophes count in the order of text here, and Windows passes over them. If the order matters, compare keys without them.");
    }

    static void sort(Part part) {
        Feed input = part.input();
        List<Dts> keys = ranked(part.inputColumns(), "NewSortKeyPosition");
        if (keys.isEmpty()) {
            throw new Unconvertible("It has no keys. Finish it in SSIS.");
        }
        if (keys.stream()
                .anyMatch(key ->
                        part.typeOf(key).isText() && (key.number("NewComparisonFlags") & PUNCTUATION_FLAGS) == 0)) {
            noteHyphens(part);
        }
        Feed result = Feed.empty();
        List<String> columns = new ArrayList<>();
        for (Dts column : part.outputColumns()) {
            result = result.plus(column);
            columns.add(Names.renamed(input.nameOf(column.link("SortColumnId")), result.nameOf(column)));
        }
        boolean keepsAll = Set.copyOf(columns)
                .equals(input.names().stream().map(ListLexer::quote).collect(Collectors.toSet()));
        part.become(
                new Tag("sort")
                        .set("by", order(keys, "NewSortKeyPosition", input))
                        .set("collation", collation(part, keys, "NewComparisonFlags"), "binary")
                        .set("distinct", part.node().is("EliminateDuplicates"), false)
                        .set("columns", keepsAll ? "" : String.join(", ", columns), ""),
                keepsAll ? new Feed("", result.columns(), input.names()) : result,
                input);
    }

    static void mergeJoin(Part part) {
        int count = part.node().number("NumKeyColumns");
        int type = part.node().number("JoinType");
        Feed left = inOrder(part, part.input(0), count);
        Feed right = inOrder(part, part.input(1), count);
        List<String> leftKeys = keysOf(part, left).stream().map(left::nameOf).toList();
        List<String> rightKeys = keysOf(part, right).stream().map(right::nameOf).toList();
        if (count < 1 || count > Math.min(leftKeys.size(), rightKeys.size())) {
            throw new Unconvertible("Its inputs are not sorted by its keys. Sort them in SSIS.");
        }
        List<Dts> leftColumns = part.inputColumns();
        Feed result = Feed.empty();
        List<String> columns = new ArrayList<>();
        for (Dts column : part.outputColumns()) {
            Dts source = part.flow().element(column.link("InputColumnID"));
            boolean isLeft = leftColumns.contains(source);
            if (type == FULL || (type == LEFT && !isLeft)) {
                part.flow().unordered.add(column.lineage());
            }
            result = result.plus(column);
            columns.add((isLeft ? "left." : "right.")
                    + Names.renamed((isLeft ? left : right).nameOf(source), result.nameOf(column)));
        }
        part.become(
                new Tag("merge-join")
                        .set("left", left.reference())
                        .set("right", right.reference())
                        .set("type", type == FULL ? "full" : type == LEFT ? "left" : "inner", "inner")
                        .set(
                                "on",
                                IntStream.range(0, count)
                                        .mapToObj(at -> Names.paired(leftKeys.get(at), rightKeys.get(at)))
                                        .collect(joining(", ")))
                        .set("nulls-equal", !part.node().isOff("TreatNullsAsEqual"), false)
                        .set("columns", String.join(", ", columns)),
                result,
                left,
                right);
    }

    /** Sorts again where a key was replaced, or is NULL for the rows that an outer join did not match. */
    private static Feed inOrder(Part part, Feed feed, int count) {
        List<Dts> keys = keysOf(part, feed).stream().limit(Math.max(0, count)).toList();
        if (keys.stream().noneMatch(key -> part.flow().unordered.contains(key.lineage()))) {
            return feed;
        }
        part.place()
                .note(
                        "An input is sorted again. SSIS took it to be in order although its key had changed, and may have missed matches.");
        return feed.at(part.help(
                new Tag("sort")
                        .set("by", order(keys, "sortKeyPosition", feed))
                        .set("collation", collation(part, keys, "comparisonFlags"), "binary"),
                feed));
    }

    private static List<Dts> keysOf(Part part, Feed feed) {
        List<Dts> columns =
                feed.columns().keySet().stream().map(part.flow()::origin).toList();
        return ranked(columns, "sortKeyPosition");
    }

    /** SSIS maps columns, and we unite them by name, so each input is first given the output's names. */
    static void unite(Part part, String element) {
        Feed result = Feed.empty();
        for (Dts column : part.outputColumns()) {
            result = result.plus(column);
        }
        List<Feed> inputs = new ArrayList<>();
        Set<String> filled = new HashSet<>();
        for (Dts port : part.node().items("inputs")) {
            Optional<Feed> input = part.flow().feedInto(port);
            if (input.isPresent()) {
                Feed rows = element.equals("merge") ? inOrder(part, input.get(), Integer.MAX_VALUE) : input.get();
                inputs.add(renamed(part, port, rows, result, filled));
            }
        }
        if (inputs.isEmpty()) {
            inputs.add(part.input());
        }
        if (element.equals("merge")) {
            // In a tie, SSIS gives its second input's row first.
            Collections.reverse(inputs);
        }
        Tag tag = new Tag(element)
                .set("inputs", Names.list(inputs.stream().map(Feed::reference).toList()));
        Feed united = result.at(
                inputs.size() == 1 ? inputs.get(0).reference() : part.main(part.add(tag, inputs.toArray(Feed[]::new))));
        part.give(part.derive(
                united,
                part.outputColumns().stream()
                        .filter(column -> !filled.contains(column.lineage()))
                        .map(column -> Tag.column(united.nameOf(column))
                                .text("NULL" + DataType.of(column).cast()))
                        .toList()));
    }

    private static Feed renamed(Part part, Dts port, Feed input, Feed result, Set<String> filled) {
        List<String> columns = new ArrayList<>();
        for (Dts column : port.items("inputColumns")) {
            String target = column.link("OutputColumnLineageID");
            if (result.columns().containsKey(target)) {
                columns.add(Names.renamed(input.nameOf(column), result.nameOf(target)));
                filled.add(target);
            }
        }
        if (columns.isEmpty()) {
            throw new Unconvertible("One of its inputs maps no columns. Finish it in SSIS.");
        }
        String list = String.join(", ", columns);
        return list.equals(Names.list(input.names()))
                ? input
                : input.at(part.help(new Tag("select").set("columns", list), input));
    }
}
