package dev.tributary.ssis.flow;

import static java.util.Objects.requireNonNull;

import dev.tributary.ssis.dtsx.DataType;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.output.Names;
import dev.tributary.ssis.output.Tag;
import dev.tributary.ssis.scope.SqlText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The Slowly Changing Dimension transformation. It writes nothing and only routes rows, so it becomes a lookup and a
 * split, and the commands that its wizard made after it are converted as they stand.
 */
final class Dimensions {
    private static final int KEY = 1;
    private static final int CHANGING = 2;
    private static final int HISTORICAL = 3;
    private static final int FIXED = 4;

    /** In the order of the outputs. The second has the rows without a match. */
    private static final List<String> OUTPUTS = List.of("default", "", "fixed", "changing", "historical", "inferred");

    private Dimensions() {}

    static void route(Part part) {
        Feed input = part.input();
        Feed found = input;
        Tag lookup = new Tag("lookup").set("connection", part.database());
        Map<String, DataType> types = new LinkedHashMap<>();
        List<String> keys = new ArrayList<>();
        List<String> added = new ArrayList<>();
        Map<Integer, List<String>> changes = new HashMap<>();
        for (Dts column : part.inputColumns().stream()
                .filter(mapped -> mapped.number("ColumnType") != 0)
                .toList()) {
            String stored = part.externalName(column);
            types.put(stored, part.typeOf(column));
            if (column.number("ColumnType") == KEY) {
                keys.add(Names.paired(input.nameOf(column), stored));
                if (part.typeOf(column).isText()) {
                    Lookups.compareAsDatabase(part, lookup);
                }
            } else {
                String old = found.free("old_" + stored);
                found = found.holding(old);
                added.add(Names.renamed(stored, old));
                changes.computeIfAbsent(column.number("ColumnType"), role -> new ArrayList<>())
                        .add(Names.term(input.nameOf(column)) + " is distinct from " + Names.term(old));
            }
        }
        Map<String, String> cases = new LinkedHashMap<>();
        String indicator = part.node().get("InferredMemberIndicator").replaceAll("^\\[|]$", "");
        if (part.node().is("EnableInferredMember") && !indicator.isEmpty()) {
            types.put(indicator, DataType.ofCode(11));
            added.add(Names.renamed(indicator, found.free("is_inferred")));
            cases.put("inferred", found.free("is_inferred"));
            found = found.holding(found.free("is_inferred"));
        }
        cases.put("fixed", String.join(" or ", changes.getOrDefault(FIXED, List.of())));
        cases.put("historical", String.join(" or ", changes.getOrDefault(HISTORICAL, List.of())));
        cases.put("changing", String.join(" or ", changes.getOrDefault(CHANGING, List.of())));
        cases.values().removeIf(String::isEmpty);
        String current = part.node().get("CurrentRowWhere");
        SqlText sql = part.sql().between("", current.isBlank() ? "" : " WHERE " + current);
        boolean mustMatch = part.node().is("FailOnLookupFailure");
        lookup.set("on", String.join(", ", keys))
                .set("columns", String.join(", ", added))
                .set("duplicates", "first")
                .set("no-match", mustMatch ? "" : "redirect", "");
        part.place()
                .note(
                        "Rows are compared with the table as it was before this flow. If a key can come twice in one load, use <scd> instead.");
        found = found.at(part.main(part.add(Lookups.declare(lookup.add(sql.asQuery(part.place())), types), input)));
        part.flow().give(part.output(1), mustMatch ? part.nothing(input) : input.at(part.side(lookup, "no-match")));
        split(part, found, cases);
    }

    private static void split(Part part, Feed matched, Map<String, String> cases) {
        Feed found = matched;
        if (part.node().is("FailOnFixedAttributeChange") && cases.containsKey("fixed")) {
            String rule = (cases.containsKey("inferred") ? "REPLACENULL(" + cases.get("inferred") + ", false) or " : "")
                    + "not (" + cases.remove("fixed") + ")";
            found = found.at(part.help(
                    new Tag("assert").set("that", rule).set("message", "A fixed attribute has changed"), found));
        }
        Tag split = new Tag("split");
        cases.forEach(
                (name, when) -> split.add(new Tag("case").set("name", name).set("when", when)));
        Map<String, Feed> feeds = new HashMap<>(Map.of("default", found));
        if (!cases.isEmpty()) {
            part.addHelper(split, found);
            for (String name :
                    Stream.concat(cases.keySet().stream(), Stream.of("default")).toList()) {
                feeds.put(name, found.at(part.side(split, name)));
            }
        }
        Feed historical = feeds.get("historical");
        Feed changing = feeds.get("changing");
        if (part.node().is("UpdateChangingAttributeHistory") && historical != null && changing != null) {
            Feed both = found.at(
                    part.help(new Tag("filter").set("where", requireNonNull(cases.get("changing"))), historical));
            feeds.put(
                    "changing",
                    found.at(part.help(
                            new Tag("union-all")
                                    .set("inputs", Names.list(List.of(changing.reference(), both.reference()))),
                            changing,
                            both)));
        }
        for (int at = 0; at < OUTPUTS.size(); at++) {
            Feed feed = feeds.get(OUTPUTS.get(at));
            if (at != 1 && part.flow().hasPath(part.output(at))) {
                part.flow().give(part.output(at), feed == null ? part.nothing(found) : feed);
            }
        }
    }
}
