package dev.tributary.excel.edit;

import dev.tributary.diagnostic.Wording;
import dev.tributary.excel.cells.Area;
import dev.tributary.excel.parts.Links;
import dev.tributary.excel.parts.WorkbookParts;
import dev.tributary.excel.parts.XmlPart;
import dev.tributary.excel.xlsx.Escapes;
import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.w3c.dom.Element;

/** A pivot table on a sheet that stays, with the cache that holds a copy of its source. */
final class PivotTable {
    private final WorkbookParts parts;
    private final KeptSheet sheet;
    private final XmlPart table;
    private final String cachePath;
    private final XmlPart cache;

    PivotTable(WorkbookParts parts, KeptSheet sheet, String path) throws IOException {
        this.parts = parts;
        this.sheet = sheet;
        table = parts.read(path, "<pivotTableDefinition/>");
        cachePath = new Links(parts, path).firstTargetOf("pivotCacheDefinition").orElse("");
        cache = parts.read(cachePath, "<pivotCacheDefinition/>");
    }

    /** A source with a link is in another workbook. */
    private List<Element> sources() {
        return Stream.concat(cache.all("worksheetSource").stream(), cache.all("rangeSet").stream())
                .filter(source -> !source.hasAttributeNS(Links.NAMESPACE, "id"))
                .toList();
    }

    private static Reference referenceOf(Element source) {
        return source.hasAttribute("name")
                ? new Reference(null, source.getAttribute("name"), null)
                : new Reference(sheetOf(source), source.getAttribute("ref"), Area.read(source.getAttribute("ref")));
    }

    private static String sheetOf(Element source) {
        return Escapes.decode(source.getAttribute("sheet"));
    }

    boolean reads(StaleCells stale) {
        return stale.areReadBy(
                sources().stream().map(PivotTable::referenceOf).toList(), sheet.name, UnaryOperator.identity());
    }

    void markCells() {
        table.find("location")
                .map(place -> Area.read(place.getAttribute("ref")))
                .ifPresent(sheet::markPivot);
    }

    /** Leaves its cache with no rows, to be filled when the workbook is opened. Tables that share it each do the same. */
    void refresh(Resizing resizing) throws IOException {
        for (Element source : sources()) {
            Area area = referenceOf(source).area();
            if (area != null) {
                String name = Wording.quoted(table.root.getAttribute("name"));
                resizing.requireWhole("the source of the pivot table " + name, sheetOf(source), area);
                source.setAttribute("ref", resizing.ofTable(source.getAttribute("ref"), sheetOf(source)));
            }
        }
        XmlPart.set(cache.root, "refreshOnLoad", 1, "saveData", 0);
        cache.root.removeAttribute("recordCount");
        cache.root.removeAttributeNS(Links.NAMESPACE, "id");
        parts.keep(cachePath, cache);
        new Links(parts, cachePath).dropPart("pivotCacheRecords");
    }
}
