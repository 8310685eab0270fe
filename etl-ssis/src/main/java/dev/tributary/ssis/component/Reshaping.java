package dev.tributary.ssis.component;

import static dev.tributary.ssis.dtsx.Unconvertible.refuseIf;

import dev.tributary.ssis.dtsx.DataType;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.flow.Feed;
import dev.tributary.ssis.flow.Pipeline;
import dev.tributary.ssis.scope.Naming;
import dev.tributary.xml.Tag;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Aggregate, Pivot and Unpivot. */
final class Reshaping extends ComponentConverter {
    private static final List<String> TOTALS =
            List.of("", "count(%s)", "count(*)", "count(distinct %s)", "sum(%s)", "avg(%s)", "min(%s)", "max(%s)");

    private static final int COUNT_DISTINCT = 3;

    private final Feed input = input();

    Reshaping(Pipeline flow, Dts node) {
        super(flow, node);
    }

    void aggregate() {
        for (Dts output : where(outputs(), one -> !one.items("outputColumns").isEmpty())) {
            List<Dts> columns = output.items("outputColumns");
            Feed result = Feed.EMPTY;
            for (Dts key : where(columns, column -> column.number("AggregationType") == 0)) {
                result = result.with(key.lineage(), input.nameOf(key.link("AggregationColumnId")));
            }
            Tag tag = new Tag("aggregate").set("group-by", Naming.list(result.names()), "");
            tag.set("collation", collation(columns), "binary");
            for (Dts column : where(columns, total -> total.number("AggregationType") != 0)) {
                result = result.plus(column);
                tag.add(Tag.column(result.nameOf(column)).text(total(column)));
            }
            flow.give(output, outputOf(output == output(0) ? add(tag, input) : addHelper(tag, input), "", result));
        }
    }

    /** Keys and distinct counts share one collation. The flags are on the output column, and the type on its source. */
    private String collation(List<Dts> columns) {
        List<Integer> flags = columns.stream()
                .filter(column -> Set.of(0, COUNT_DISTINCT).contains(column.number("AggregationType")))
                .filter(column -> typeOf(column.link("AggregationColumnId")).isText())
                .map(column -> column.number("AggregationComparisonFlags"))
                .toList();
        return flags.stream().allMatch(flag -> flag == 0) ? "binary" : KeyColumns.collation(this, flags);
    }

    private String total(Dts column) {
        int operation = column.number("AggregationType");
        refuseIf(
                operation < 0 || operation >= TOTALS.size(),
                "It has an operation (" + operation + ") that is not known. Write it by hand.");
        String pattern = TOTALS.get(operation);
        String source = column.link("AggregationColumnId");
        if (pattern.equals("count(*)") || (pattern.equals("count(%s)") && source.isEmpty())) {
            return "count(*)";
        }
        DataType type = DataType.of(column);
        String argument = Naming.column(input.nameOf(source));
        boolean widens = type.isFloat() && !typeOf(source).isFloat();
        String call = pattern.replace("%s", (widens ? "(DT_R8)" : "") + argument);
        return pattern.startsWith("avg") && !type.isFloat() ? type.cast() + call : call;
    }

    void pivot() {
        List<String> groups = withUsage(1).stream().map(input::nameOf).toList();
        List<Dts> keys = withUsage(2);
        refuseIf(keys.size() != 1, "It has no single pivot key. Finish it in SSIS.");
        Tag tag = new Tag("pivot")
                .set("group-by", Naming.list(groups), "")
                .set("key", input.nameOf(keys.get(0)))
                .set("no-match", node.is("PassThroughUnmatchedPivotKeys") ? "ignore" : null);
        Feed result = new Feed("", Map.of(), groups);
        List<String> kept = new ArrayList<>();
        List<String> values = withUsage(3).stream().map(Dts::lineage).toList();
        for (Dts column : outputColumns()) {
            String source = input.nameOf(column.link("SourceColumn"));
            result = groups.contains(source) ? result.with(column.lineage(), source) : result.plus(column);
            String target = result.nameOf(column);
            if (values.contains(column.link("SourceColumn"))) {
                tag.add(Tag.column(target).set("key", keyOf(column), target).set("from", source));
            } else if (!groups.contains(source)) {
                kept.add(Naming.renamed(source, target));
            }
        }
        Feed rows = input;
        if (!groups.isEmpty()) {
            note(
                    "The rows are sorted first. SSIS gave a row for each run of a key, which differs if they were not in order.");
            String collation =
                    KeyColumns.collation(this, new KeyColumns(this, withUsage(1), "", "comparisonFlags").flagsOfText());
            rows = through(new Tag("sort").set("by", Naming.list(groups)).set("collation", collation, "binary"), input);
        }
        become(tag.set("keep", String.join(", ", kept), ""), result, rows);
        errors.apply(tag, List.of(Errors.onError(inputPort())), rows);
    }

    private static String keyOf(Dts column) {
        return Tag.literal(column.get("PivotKeyValue"));
    }

    private List<Dts> withUsage(int usage) {
        return where(inputColumns(), column -> column.number("PivotUsage") == usage);
    }

    void unpivot() {
        Dts key = outputColumns().stream()
                .filter(column -> column.is("PivotKey"))
                .findFirst()
                .orElseThrow(() -> new Unconvertible("It has no column for its keys. Finish it in SSIS."));
        Feed result = new Feed("", Map.of(), input.names()).plus(key);
        Tag tag = new Tag("unpivot")
                .set("key", result.nameOf(key))
                .set("key-type", DataType.of(key).ours(), "string")
                .set("nulls", "keep-one");
        for (Dts column : inputColumns()) {
            String source = input.nameOf(column);
            String target = column.link("DestinationColumn");
            if (target.isEmpty() || keyOf(column).isEmpty()) {
                result = result.with(target.isEmpty() ? column.lineage() : target, source);
            } else {
                result = result.columns().containsKey(target) ? result : result.plus(flow.origin(target));
                tag.add(Tag.column(source).set("key", keyOf(column), source).set("into", result.nameOf(target)));
            }
        }
        List<String> left = new ArrayList<>(result.names());
        left.removeAll(namesOf(tag.children()));
        become(tag, new Feed("", result.columns(), left), input);
    }
}
