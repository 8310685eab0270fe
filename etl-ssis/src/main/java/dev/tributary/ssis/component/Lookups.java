package dev.tributary.ssis.component;

import static dev.tributary.ssis.dtsx.Unconvertible.refuseIf;

import dev.tributary.ssis.dtsx.DataType;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.flow.Caches;
import dev.tributary.ssis.flow.Feed;
import dev.tributary.ssis.flow.Pipeline;
import dev.tributary.ssis.scope.Naming;
import dev.tributary.xml.Tag;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** The Lookup transformation. */
class Lookups extends ComponentConverter {
    private static final String ONLY_EQUAL_KEYS = "(?is)(?:\\s*\\[refTable]\\.\\[[^\\]]*]\\s*=\\s*\\?\\s*(?:and)?)*";

    final Feed input = input();
    final Tag tag = new Tag("lookup");
    final Map<String, DataType> types = new LinkedHashMap<>();
    final StringJoiner keys = new StringJoiner(", ");
    final StringJoiner added = new StringJoiner(", ");

    Lookups(Pipeline flow, Dts node) {
        super(flow, node);
    }

    void lookup() {
        for (Dts column :
                where(inputColumns(), one -> !one.get("JoinToReferenceColumn").isEmpty())) {
            keys.add(Naming.paired(input.nameOf(column), column.get("JoinToReferenceColumn")));
            types.put(column.get("JoinToReferenceColumn"), typeOf(column));
        }
        refuseIf(types.isEmpty(), "It has no keys. Finish it in SSIS.");
        boolean hasTextKey = types.values().stream().anyMatch(DataType::isText);
        Feed result = input;
        for (Dts column :
                where(allColumns(), one -> !one.get("CopyFromReferenceColumn").isEmpty())) {
            result = result.with(
                    column.lineage(), result.free(flow.origin(column.lineage()).name()));
            added.add(Naming.renamed(column.get("CopyFromReferenceColumn"), result.nameOf(column)));
            types.putIfAbsent(column.get("CopyFromReferenceColumn"), typeOf(column));
        }
        Feed[] inputs = node.number("ConnectionType") == 1
                ? inFile(new Tag("cache-source").set("path", Caches.pathOf(connection(), scope)))
                : connection().isExcel()
                        ? inFile(new Workbooks(flow, node).sheet(Workbooks.queried(node.get("SqlCommand"))))
                        : inDatabase(hasTextKey);
        boolean hasNoMatchOutput = node.number("NoMatchBehavior") == 1;
        String noMatch = hasNoMatchOutput
                ? "redirect"
                : Errors.redirects(output(0)) ? "error" : Errors.ignores(output(0)) ? "ignore" : "fail";
        become(matching(noMatch), result, inputs);
        if (hasNoMatchOutput || flow.hasPath(output(1))) {
            flow.give(output(1), hasNoMatchOutput ? outputOf(tag, "no-match", input) : nothing(input));
        }
        if (noMatch.equals("error")) {
            errors.give(tag, input);
        } else {
            errors.giveNone(input);
        }
    }

    Tag matching(String noMatch) {
        return tag.set("on", keys)
                .set("columns", added)
                .set("duplicates", "first")
                .set("no-match", noMatch, "fail");
    }

    private Feed[] inFile(Tag source) {
        Feed reference = outputOf(addHelper(declareColumns(source)), "", Feed.EMPTY);
        tag.set("reference", reference.reference()).set("nulls-equal", true);
        return new Feed[] {input, reference};
    }

    private Feed[] inDatabase(boolean hasTextKey) {
        tag.set("connection", database());
        if (node.number("CacheType") == 0) {
            tag.set("nulls-equal", true);
        } else {
            String selection = node.get("SqlCommandParam").replaceFirst("(?is).*\\[refTable]\\s*where\\s", "");
            refuseIf(
                    !selection.matches(ONLY_EQUAL_KEYS),
                    "Its SQL was changed to match on more than equal keys. For a range of dates, use <lookup at valid-from valid-to>.");
            tag.set("cache", "partial");
            if (hasTextKey) {
                compareAsDatabase();
            }
        }
        declareColumns(tag.add(sql().bind(List.of(), Map.of()).asQuery(scope)));
        return new Feed[] {input};
    }

    void compareAsDatabase() {
        tag.set("collation", connection().isSqlServer() ? "ignore-case" : null);
        note(
                "In SSIS the database compared these keys. collation follows its usual setting, but trailing spaces count here.");
    }

    /** Text has no length here, since the reference may be wider than the column that it is joined to. */
    Tag declareColumns(Tag reference) {
        types.forEach(
                (column, type) -> reference.add(Tag.column(column).set("type", type.isText() ? null : type.ours())));
        return reference;
    }
}
