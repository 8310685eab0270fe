package dev.tributary.ssis.component;

import static dev.tributary.ssis.dtsx.Unconvertible.refuseIf;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.tributary.plan.ListLexer;
import dev.tributary.ssis.dtsx.DataType;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.flow.Feed;
import dev.tributary.ssis.flow.Pipeline;
import dev.tributary.ssis.scope.Naming;
import dev.tributary.xml.Tag;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Sorting, and the components that bring streams together. */
final class Combinations extends ComponentConverter {
    static final String HYPHENS =
            "Hyphens and apostrophes count in the order of text here, and Windows passes over them. If the order matters, compare keys without them.";
    private static final int FULL = 0;
    private static final int LEFT = 1;

    /** The flags that ignore symbols, or sort punctuation as symbols. Without either, Windows sets hyphens apart. */
    private static final int PUNCTUATION_FLAGS = 0x4 | 0x1000;

    Combinations(Pipeline flow, Dts node) {
        super(flow, node);
    }

    void sort() {
        Feed input = input();
        KeyColumns keys = KeyColumns.wanted(this);
        refuseIf(keys.columns().isEmpty(), "It has no keys. Finish it in SSIS.");
        if (keys.flagsOfText().stream().anyMatch(flags -> (flags & PUNCTUATION_FLAGS) == 0)) {
            note(HYPHENS);
        }
        Feed result = Feed.EMPTY.plus(outputColumns());
        List<String> columns = outputColumns().stream()
                .map(column -> Naming.renamed(input.nameOf(column.link("SortColumnId")), result.nameOf(column)))
                .toList();
        boolean keepsAll = Set.copyOf(columns)
                .equals(input.names().stream().map(ListLexer::quote).collect(toSet()));
        Tag tag = keys.writeTo(new Tag("sort"), "by", input)
                .set("distinct", node.is("EliminateDuplicates"), false)
                .set("columns", keepsAll ? "" : String.join(", ", columns), "");
        become(tag, keepsAll ? new Feed("", result.columns(), input.names()) : result, input);
    }

    void mergeJoin() {
        int count = node.number("NumKeyColumns");
        int type = node.number("JoinType");
        Feed left = inOrder(input(0), count);
        Feed right = inOrder(input(1), count);
        List<Dts> leftKeys = keysOf(left, count).columns();
        List<Dts> rightKeys = keysOf(right, count).columns();
        refuseIf(
                count < 1 || count > Math.min(leftKeys.size(), rightKeys.size()),
                "Its inputs are not sorted by its keys. Sort them in SSIS.");
        Feed result = Feed.EMPTY.plus(outputColumns());
        StringJoiner columns = new StringJoiner(", ");
        for (Dts column : outputColumns()) {
            Dts source = flow.element(column.link("InputColumnID"));
            boolean isLeft = inputColumns().contains(source);
            if (type == FULL || (type == LEFT && !isLeft)) {
                flow.unordered.add(column.lineage());
            }
            String item = Naming.renamed((isLeft ? left : right).nameOf(source), result.nameOf(column));
            columns.add((isLeft ? "left." : "right.") + item);
        }
        String on = IntStream.range(0, count)
                .mapToObj(at -> Naming.paired(left.nameOf(leftKeys.get(at)), right.nameOf(rightKeys.get(at))))
                .collect(joining(", "));
        Tag tag = new Tag("merge-join")
                .set("left", left.reference())
                .set("right", right.reference())
                .set("type", type == FULL ? "full" : type == LEFT ? "left" : null)
                .set("on", on)
                .set("nulls-equal", !node.isOff("TreatNullsAsEqual"), false);
        become(tag.set("columns", columns), result, left, right);
    }

    /** Sorts again where a key was replaced, or is NULL for the rows that an outer join did not match. */
    private Feed inOrder(Feed feed, int count) {
        KeyColumns keys = keysOf(feed, count);
        if (keys.columns().stream().noneMatch(key -> flow.unordered.contains(key.lineage()))) {
            return feed;
        }
        note(
                "An input is sorted again. SSIS took it to be in order although its key had changed, and may have missed matches.");
        return through(keys.writeTo(new Tag("sort"), "by", feed), feed);
    }

    private KeyColumns keysOf(Feed feed, int most) {
        return KeyColumns.claimed(
                this, feed.columns().keySet().stream().map(flow::origin).toList(), most);
    }

    /** SSIS maps columns, and we unite them by name, so each input is first given the output's names. */
    void unite(String element) {
        boolean isMerge = element.equals("merge");
        Feed result = Feed.EMPTY.plus(outputColumns());
        List<Feed> inputs = new ArrayList<>();
        Set<String> filled = new HashSet<>();
        for (Dts port : node.items("inputs")) {
            flow.feedInto(port)
                    .map(rows -> renamed(port, isMerge ? inOrder(rows, Integer.MAX_VALUE) : rows, result, filled))
                    // In a tie, SSIS gives its second input's row first.
                    .ifPresent(rows -> inputs.add(isMerge ? 0 : inputs.size(), rows));
        }
        Tag tag = new Tag(element)
                .set("inputs", Naming.list(inputs.stream().map(Feed::reference).toList()));
        Feed united = inputs.size() > 1
                ? outputOf(add(tag, inputs.toArray(Feed[]::new)), "", result)
                : result.at((inputs.isEmpty() ? input() : inputs.get(0)).reference());
        List<Tag> unfilled = outputColumns().stream()
                .filter(column -> !filled.contains(column.lineage()))
                .map(column -> Tag.column(united.nameOf(column))
                        .text("NULL" + DataType.of(column).cast()))
                .toList();
        flow.give(output(0), derive(united, unfilled));
    }

    private Feed renamed(Dts port, Feed input, Feed result, Set<String> filled) {
        StringJoiner columns = new StringJoiner(", ");
        for (Dts column : port.items("inputColumns")) {
            String target = column.link("OutputColumnLineageID");
            if (result.columns().containsKey(target)) {
                columns.add(Naming.renamed(input.nameOf(column), result.nameOf(target)));
                filled.add(target);
            }
        }
        refuseIf(columns.length() == 0, "One of its inputs maps no columns. Finish it in SSIS.");
        boolean isSame = columns.toString().equals(Naming.list(input.names()));
        return isSame ? input : through(new Tag("select").set("columns", columns), input);
    }
}
