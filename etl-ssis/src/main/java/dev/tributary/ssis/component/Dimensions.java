package dev.tributary.ssis.component;

import dev.tributary.ssis.dtsx.DataType;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.flow.Feed;
import dev.tributary.ssis.flow.Pipeline;
import dev.tributary.ssis.scope.Naming;
import dev.tributary.ssis.scope.SqlText;
import dev.tributary.xml.Tag;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The Slowly Changing Dimension transformation. It writes nothing and only routes rows, so it becomes a lookup and a
 * split, and the commands that its wizard made after it are converted as they stand.
 */
final class Dimensions extends Lookups {
    private static final int KEY = 1;
    private static final Map<Integer, String> ROLES = Map.of(2, "changing", 3, "historical", 4, "fixed");

    /** In the order of the outputs. The second has the rows without a match. */
    private static final List<String> OUTPUTS = List.of("default", "", "fixed", "changing", "historical", "inferred");

    /** The condition of each case. The first that holds wins. */
    private final Map<String, String> cases = new LinkedHashMap<>();

    private Feed found = input;

    Dimensions(Pipeline flow, Dts node) {
        super(flow, node);
    }

    void route() {
        tag.set("connection", database());
        List.of("inferred", "fixed", "historical", "changing").forEach(role -> cases.put(role, ""));
        where(inputColumns(), column -> column.number("ColumnType") != 0).forEach(this::compare);
        String indicator = node.get("InferredMemberIndicator").replaceAll("^\\[|]$", "");
        if (node.is("EnableInferredMember") && !indicator.isEmpty()) {
            types.put(indicator, DataType.ofCode(11));
            cases.put("inferred", fetch(indicator, "is_inferred"));
        }
        cases.values().removeIf(String::isEmpty);
        String current = node.get("CurrentRowWhere");
        SqlText sql = sql().between("", current.isBlank() ? "" : " WHERE " + current);
        boolean mustMatch = node.is("FailOnLookupFailure");
        note(
                "Rows are compared with the table as it was before this flow. If a key can come twice in one load, use <scd> instead.");
        declareColumns(matching(mustMatch ? "fail" : "redirect").add(sql.asQuery(scope)));
        found = outputOf(add(tag, input), "", found);
        flow.give(output(1), mustMatch ? nothing(input) : outputOf(tag, "no-match", input));
        split();
    }

    private void compare(Dts column) {
        String stored = externalName(column);
        types.put(stored, typeOf(column));
        if (column.number("ColumnType") == KEY) {
            keys.add(Naming.paired(input.nameOf(column), stored));
            if (typeOf(column).isText()) {
                compareAsDatabase();
            }
        } else {
            String test = Naming.column(input.nameOf(column)) + " is distinct from "
                    + Naming.column(fetch(stored, "old_" + stored));
            cases.computeIfPresent(
                    ROLES.get(column.number("ColumnType")),
                    (role, others) -> others.isEmpty() ? test : others + " or " + test);
        }
    }

    /** Adds a column of the table to the rows that match, and returns its name there. */
    private String fetch(String stored, String wanted) {
        String free = found.free(wanted);
        found = found.holding(List.of(free));
        added.add(Naming.renamed(stored, free));
        return free;
    }

    private void split() {
        if (node.is("FailOnFixedAttributeChange") && cases.containsKey("fixed")) {
            String unless =
                    cases.containsKey("inferred") ? "REPLACENULL(" + cases.get("inferred") + ", false) or " : "";
            Tag check = new Tag("assert").set("that", unless + "not (" + cases.remove("fixed") + ")");
            found = through(check.set("message", "A fixed attribute has changed"), found);
        }
        Map<String, Feed> feeds = new HashMap<>(Map.of("default", found));
        if (!cases.isEmpty()) {
            Tag split = addHelper(new Tag("split"), found);
            cases.forEach((role, when) -> {
                split.add(new Tag("case").set("name", role).set("when", when));
                feeds.put(role, outputOf(split, role, found));
            });
            feeds.put("default", outputOf(split, "default", found));
        }
        Feed historical = feeds.get("historical");
        Feed changing = feeds.get("changing");
        if (node.is("UpdateChangingAttributeHistory") && historical != null && changing != null) {
            Feed both = through(new Tag("filter").set("where", cases.get("changing")), historical);
            Tag union =
                    new Tag("union-all").set("inputs", Naming.list(List.of(changing.reference(), both.reference())));
            feeds.put("changing", outputOf(addHelper(union, changing, both), "", found));
        }
        for (int at = 0; at < OUTPUTS.size(); at++) {
            Feed feed = feeds.get(OUTPUTS.get(at));
            if (at != 1 && flow.hasPath(output(at))) {
                flow.give(output(at), feed == null ? nothing(found) : feed);
            }
        }
    }
}
