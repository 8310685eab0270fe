package dev.tributary.ssis.flow;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.output.Tag;
import java.util.Locale;
import java.util.Map;

/** Tells what a component is from its class id, in any of that id's spellings, and converts it. */
final class Components {
    /** The first part of each GUID is enough, since the designer made them at random. */
    private static final Map<String, String> GUIDS = Map.ofEntries(
            Map.entry("aggregate", "5B201335 9ABE8DF3 F40CF2A6"),
            Map.entry("lineage", "18C6AD8E 32711D35 4FCE8297"),
            Map.entry("cache", "A236DD44 BF818E79"),
            Map.entry("charactermap", "2D9FDEDD C86C867A DEC33219"),
            Map.entry("conditionalsplit", "3AE878C6 53A228EE 7F88F654"),
            Map.entry("dataconvert", "62B1106C BD06A22E C3BF62C8"),
            Map.entry("derivedcolumn", "2932025B 49928E82 9CF90BF0"),
            Map.entry("exceldestination", "1F5D5712"),
            Map.entry("excelsource", "8C084929 A4B1E1C8 B551FCA8"),
            Map.entry("flatfiledestination", "8DA75FED A1DF9F6D"),
            Map.entry("flatfilesource", "5ACD952A 90C7770B D23FD76B"),
            Map.entry("lookup", "0FB4AABB 27648839 671046B0"),
            Map.entry("merge", "36E0E750"),
            Map.entry("mergejoin", "0D598A60 14D43A4F A18A4D58"),
            Map.entry("multicast", "1ACA4459 EC139FBC"),
            Map.entry("oledbcommand", "8E61C8F6 93FFEC66 C60ACAD1"),
            Map.entry("oledbdestination", "4ADA7EAA 5A0B62E8"),
            Map.entry("oledbsource", "165A526D 2C0A8BE5 BCEFE59B"),
            Map.entry("pivot", "49EB1DDB AEB2AFAE"),
            Map.entry("rawdestination", "04762BB6"),
            Map.entry("rawsource", "480C7D5A"),
            Map.entry("recordsetdestination", "167AF7E9 C457FD7E FFF3C376"),
            Map.entry("rowcount", "150E6007 DE50D3C7 E2697D8C"),
            Map.entry("scd", "25BBB0C5"),
            Map.entry("sqlserverdestination", "5244B484 E4B61516 F452EAF3"),
            Map.entry("sort", "07127A7C 5B1A3FF5"),
            Map.entry("unionall", "4D9F9B7C B594E9A8 C5E47A29"),
            Map.entry("unpivot", "B8B094A9 CDEA2A77"));

    /** These share their first parts. */
    private static final Map<String, String> WHOLE_GUIDS = Map.of(
            "{F1CEE4CE-066D-4FBE-9DC4-4C697A617264}", "multicast",
            "{F1CEE4CE-066D-4FBE-9DC4-CD97202F3450}", "sort",
            "{E2568105-9550-4F71-A638-B7FE42E66922}", "oledbdestination",
            "{E2568105-9550-4F71-A638-B7FE42E66930}", "rawsource",
            "{E2568105-9550-4F71-A638-B7FE42E66933}", "rawdestination");

    private Components() {}

    /** In lower case, as in {@code Microsoft.DerivedColumn}. */
    static String kind(Dts component) {
        String id = component.get("componentClassID").toUpperCase(Locale.ROOT);
        String managed = component.get("UserComponentTypeName").split(",", 2)[0];
        if (!managed.isEmpty()) {
            return (managed.startsWith("Microsoft.") ? managed.substring(managed.lastIndexOf('.') + 1) : managed)
                    .toLowerCase(Locale.ROOT);
        }
        if (!id.matches("\\{.{36}}")) {
            return id.replaceFirst(
                            "^(?:(?:MICROSOFT|DTSADAPTER|DTSTRANSFORM|DTS)\\.|ATTUNITY\\.?(?=SSISODBC))(\\w+)(?:\\.\\d+)?$",
                            "$1")
                    .toLowerCase(Locale.ROOT);
        }
        return GUIDS.entrySet().stream()
                .filter(entry -> entry.getValue().contains(id.substring(1, 9)))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElseGet(() -> WHOLE_GUIDS.getOrDefault(id, byProperties(component)));
    }

    /** For Microsoft's components under a GUID that is not listed. */
    private static String byProperties(Dts component) {
        Dts column = component.find("outputColumn");
        if (!column.get("copyColumnId").isEmpty()) {
            return "copymap";
        }
        // Row Sampling has the same properties, but waits for all its rows.
        if (!component.get("SamplingValue").isEmpty()
                && !component.find("output").get("synchronousInputId", "0").equals("0")) {
            return "pctsampling";
        }
        if (!component.get("FetchMethod").isEmpty()
                || !component.get("InsertMethod").isEmpty()) {
            return component.items("inputs").isEmpty() ? "ssisodbcsrc" : "ssisodbcdst";
        }
        return "";
    }

    static String title(Dts component) {
        return kind(component).contains("script")
                ? "Script Component"
                : component.get("UserComponentTypeName", component.get("componentClassID"))
                        .split(",", 2)[0];
    }

    static void convert(Part part) {
        switch (kind(part.node())) {
            case "flatfilesource" -> FlatFileSource.convert(part);
            case "flatfiledestination" -> FlatFileDestination.convert(part);
            case "oledbsource", "excelsource", "datareadersourceadapter", "ssisodbcsrc" -> Tables.source(part);
            case "oledbdestination", "exceldestination", "adonetdestination", "ssisodbcdst", "sqlserverdestination" ->
                Tables.destination(part);
            case "oledbcommand" -> Tables.command(part);
            case "xmlsourceadapter" -> XmlFiles.source(part);
            case "rawsource" -> Caches.rawSource(part);
            case "rawdestination" -> Caches.rawDestination(part);
            case "cache" -> Caches.transform(part);
            case "recordsetdestination" -> Caches.recordset(part);
            case "derivedcolumn" -> Derivations.derivedColumn(part);
            case "dataconvert" -> Derivations.dataConversion(part);
            case "copymap" -> Derivations.copyColumn(part);
            case "charactermap" -> Derivations.characterMap(part);
            case "lineage" -> Derivations.audit(part);
            case "conditionalsplit" -> ConditionalSplit.convert(part);
            case "multicast" -> part.outputs().forEach(output -> part.flow().give(output, part.input()));
            case "rowcount" ->
                part.become(
                        new Tag("row-count")
                                .set(
                                        "variable",
                                        part.place()
                                                .variable(part.node().get("VariableName"))
                                                .target()),
                        part.input(),
                        part.input());
            case "pctsampling" -> Sampling.convert(part);
            case "sort" -> Combinations.sort(part);
            case "mergejoin" -> Combinations.mergeJoin(part);
            case "merge" -> Combinations.unite(part, "merge");
            case "unionall" -> Combinations.unite(part, "union-all");
            case "aggregate" -> Reshaping.aggregate(part);
            case "pivot" -> Reshaping.pivot(part);
            case "unpivot" -> Reshaping.unpivot(part);
            case "lookup" -> Lookups.lookup(part);
            case "scd" -> Dimensions.route(part);
            default ->
                throw new Unconvertible(
                        kind(part.node()).contains("script")
                                ? "Its code is .NET. Write it again as a <derive>, or in Java as a <script>."
                                : "There is no such component here. Build it from others, or in Java as a <script>.");
        }
    }
}
