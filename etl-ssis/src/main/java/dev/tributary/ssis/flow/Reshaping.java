package dev.tributary.ssis.flow;

import dev.tributary.ssis.dtsx.DataType;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.output.Names;
import dev.tributary.ssis.output.Tag;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Aggregate, Pivot and Unpivot. */
final class Reshaping {
    private static final List<String> TOTALS =
            List.of("", "count(%s)", "count(*)", "count(distinct %s)", "sum(%s)", "avg(%s)", "min(%s)", "max(%s)");

    private static final int COUNT_DISTINCT = 3;

    private Reshaping() {}

    static void aggregate(Part part) {
        Feed input = part.input();
        for (Dts output : part.outputs()) {
            List<Dts> columns = output.items("outputColumns");
            Feed result = Feed.empty();
            for (Dts key : columns.stream()
                    .filter(column -> column.number("AggregationType") == 0)
                    .toList()) {
                result = result.with(key.lineage(), input.nameOf(key.link("AggregationColumnId")));
            }
            Tag tag = new Tag("aggregate").set("group-by", Names.list(result.names()), "");
            tag.set("collation", collation(part, columns), "binary");
            for (Dts column : columns.stream()
                    .filter(total -> total.number("AggregationType") != 0)
                    .toList()) {
                result = result.plus(column);
                tag.add(Tag.column(result.nameOf(column)).text(total(part, column, input)));
            }
            if (!columns.isEmpty()) {
                part.flow()
                        .give(
                                output,
                                result.at(
                                        output == part.output(0)
                                                ? part.main(part.add(tag, input))
                                                : part.help(tag, input)));
            }
        }
    }

    /** Keys and distinct counts share one collation. The flags are on the output column, and the type on its source. */
    private static String collation(Part part, List<Dts> columns) {
        List<Integer> flags = columns.stream()
                .filter(column ->
                        column.number("AggregationType") == 0 || column.number("AggregationType") == COUNT_DISTINCT)
                .filter(column -> DataType.of(part.flow().origin(column.link("AggregationColumnId")))
                        .isText())
                .map(column -> column.number("AggregationComparisonFlags"))
                .toList();
        return flags.stream().allMatch(flag -> flag == 0) ? "binary" : Combinations.collation(part, flags);
    }

    private static String total(Part part, Dts column, Feed input) {
        int operation = column.number("AggregationType");
        if (operation < 0 || operation >= TOTALS.size()) {
            throw new Unconvertible("It has an operation (" + operation + ") that is not known. Write it by hand.");
        }
        String pattern = TOTALS.get(operation);
        String source = column.link("AggregationColumnId");
        if (pattern.equals("count(*)") || (pattern.equals("count(%s)") && source.isEmpty())) {
            return "count(*)";
        }
        DataType type = DataType.of(column);
        String argument = Names.term(input.nameOf(source));
        boolean widens =
                type.isFloat() && !DataType.of(part.flow().origin(source)).isFloat();
        String call = pattern.replace("%s", (widens ? "(DT_R8)" : "") + argument);
        return pattern.startsWith("avg") && !type.isFloat() ? type.cast() + call : call;
    }

    static void pivot(Part part) {
        Feed input = part.input();
        List<String> groups = withUsage(part, 1).stream().map(input::nameOf).toList();
        List<Dts> keys = withUsage(part, 2);
        if (keys.size() != 1) {
            throw new Unconvertible("It has no single pivot key. Finish it in SSIS.");
        }
        Tag tag = new Tag("pivot")
                .set("group-by", Names.list(groups), "")
                .set("key", input.nameOf(keys.get(0)))
                .set("no-match", part.node().is("PassThroughUnmatchedPivotKeys") ? "ignore" : "", "");
        Feed result = new Feed("", Map.of(), groups);
        List<String> kept = new ArrayList<>();
        Set<String> values = withUsage(part, 3).stream().map(Dts::lineage).collect(Collectors.toSet());
        for (Dts column : part.outputColumns()) {
            String source = input.nameOf(column.link("SourceColumn"));
            result = groups.contains(source) ? result.with(column.lineage(), source) : result.plus(column);
            String name = result.nameOf(column);
            if (values.contains(column.link("SourceColumn"))) {
                tag.add(Tag.column(name)
                        .set("key", Tag.literal(column.get("PivotKeyValue")), name)
                        .set("from", source));
            } else if (!groups.contains(source)) {
                kept.add(Names.renamed(source, name));
            }
        }
        if (!groups.isEmpty()) {
            part.place()
                    .note(
                            "The rows are sorted first. SSIS gave a row for each run of a key, which differs if they were not in order.");
            input = input.at(part.help(
                    new Tag("sort")
                            .set("by", Names.list(groups))
                            .set(
                                    "collation",
                                    Combinations.collation(part, withUsage(part, 1), "comparisonFlags"),
                                    "binary"),
                    input));
        }
        part.become(tag.set("keep", String.join(", ", kept), ""), result, input);
        Errors.apply(
                part, tag, List.of(Errors.onError(part.node().child("inputs").child("input"))), input);
    }

    private static List<Dts> withUsage(Part part, int usage) {
        return part.inputColumns().stream()
                .filter(column -> column.number("PivotUsage") == usage)
                .toList();
    }

    static void unpivot(Part part) {
        Feed input = part.input();
        Dts key = part.outputColumns().stream()
                .filter(column -> column.is("PivotKey"))
                .findFirst()
                .orElseThrow(() -> new Unconvertible("It has no column for its keys. Finish it in SSIS."));
        Feed result = new Feed("", Map.of(), input.names()).plus(key);
        Tag tag = new Tag("unpivot")
                .set("key", result.nameOf(key))
                .set("key-type", DataType.of(key).ours(), "string")
                .set("nulls", "keep-one");
        List<String> unpivoted = new ArrayList<>();
        for (Dts column : part.inputColumns()) {
            String target = column.link("DestinationColumn");
            if (target.isEmpty()) {
                result = result.with(column.lineage(), input.nameOf(column));
            } else if (column.get("PivotKeyValue").isEmpty()) {
                result = result.with(target, input.nameOf(column));
            } else {
                result = result.columns().containsKey(target)
                        ? result
                        : result.plus(part.flow().origin(target));
                unpivoted.add(input.nameOf(column));
                tag.add(Tag.column(input.nameOf(column))
                        .set("key", Tag.literal(column.get("PivotKeyValue")), input.nameOf(column))
                        .set("into", result.nameOf(target)));
            }
        }
        part.become(
                tag,
                new Feed(
                        "",
                        result.columns(),
                        result.names().stream()
                                .filter(name -> !unpivoted.contains(name))
                                .toList()),
                input);
    }
}
