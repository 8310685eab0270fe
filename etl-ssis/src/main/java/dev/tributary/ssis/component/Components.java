package dev.tributary.ssis.component;

import dev.tributary.ssis.dtsx.ComponentKinds;
import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import dev.tributary.ssis.flow.Pipeline;

/** Chooses the converter of a component. */
public final class Components {
    private Components() {}

    public static void convert(Pipeline flow, Dts node) {
        String kind = ComponentKinds.of(node);
        switch (kind) {
            case "flatfilesource" -> new FlatFiles(flow, node).source();
            case "flatfiledestination" -> new FlatFiles(flow, node).destination();
            case "oledbsource", "excelsource", "datareadersourceadapter", "ssisodbcsrc" ->
                Tables.of(flow, node).source();
            case "oledbdestination", "exceldestination", "adonetdestination", "ssisodbcdst", "sqlserverdestination" ->
                Tables.of(flow, node).destination();
            case "oledbcommand" -> new Tables(flow, node).command();
            case "xmlsourceadapter" -> new OtherFiles(flow, node).xmlSource();
            case "rawsource" -> new OtherFiles(flow, node).rawSource();
            case "rawdestination" -> new OtherFiles(flow, node).rawDestination();
            case "cache" -> new OtherFiles(flow, node).cache();
            case "recordsetdestination" -> new OtherFiles(flow, node).recordset();
            case "derivedcolumn" -> new Derivations(flow, node).derivedColumn();
            case "dataconvert" -> new Derivations(flow, node).dataConversion();
            case "copymap" -> new Derivations(flow, node).copyColumn();
            case "charactermap" -> new Derivations(flow, node).characterMap();
            case "lineage" -> new Derivations(flow, node).audit();
            case "conditionalsplit" -> new RowRouting(flow, node).conditionalSplit();
            case "multicast" -> new RowRouting(flow, node).multicast();
            case "pctsampling" -> new RowRouting(flow, node).sample();
            case "rowcount" -> new RowRouting(flow, node).rowCount();
            case "sort" -> new Combinations(flow, node).sort();
            case "mergejoin" -> new Combinations(flow, node).mergeJoin();
            case "merge" -> new Combinations(flow, node).unite("merge");
            case "unionall" -> new Combinations(flow, node).unite("union-all");
            case "aggregate" -> new Reshaping(flow, node).aggregate();
            case "pivot" -> new Reshaping(flow, node).pivot();
            case "unpivot" -> new Reshaping(flow, node).unpivot();
            case "lookup" -> new Lookups(flow, node).lookup();
            case "scd" -> new Dimensions(flow, node).route();
            default ->
                throw new Unconvertible(
                        kind.contains("script")
                                ? "Its code is .NET. Write it again as a <derive>, or in Java as a <script>."
                                : "There is no such component here. Build it from others, or in Java as a <script>.");
        }
    }
}
