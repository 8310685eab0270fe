package dev.tributary.excel.edit;

import dev.tributary.diagnostic.Wording;
import dev.tributary.excel.cells.Area;
import dev.tributary.excel.parts.Links;
import dev.tributary.excel.parts.WorkbookParts;
import dev.tributary.excel.parts.XmlPart;
import dev.tributary.excel.xlsx.Escapes;
import java.io.IOException;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;

/** The parts that a sheet to be replaced links to. A table of its cells becomes one of the new cells. */
final class Attachments {
    private final WorkbookParts parts;
    private final NewSheet sheet;
    private @Nullable XmlPart table;

    Attachments(WorkbookParts parts, NewSheet sheet) {
        this.parts = parts;
        this.sheet = sheet;
    }

    /** Returns what would be lost, or null if nothing would. */
    @Nullable
    String takeOver() throws IOException {
        Links links = new Links(parts, sheet.path);
        for (Element link : links.all()) {
            String kind = Links.kindOf(link);
            if (kind.equals("hyperlink")) {
                links.remove(link);
            } else if (kind.equals("table")) {
                String loss = takeOverTable(links.targetOf(link));
                if (loss != null) {
                    return loss;
                }
            } else if (!kind.equals("printerSettings") && !(kind.equals("drawing") && isEmpty(links.targetOf(link)))) {
                return "a chart, picture, pivot table or comment";
            }
        }
        return null;
    }

    /** Google Sheets gives every sheet a drawing, even if there is nothing in it. */
    private boolean isEmpty(String drawing) throws IOException {
        return XmlPart.children(parts.read(drawing, "<wsDr/>").root).isEmpty();
    }

    private @Nullable String takeOverTable(String path) throws IOException {
        XmlPart part = parts.edit(path, "<table/>");
        String what = "the table " + Wording.quoted(part.root.getAttribute("displayName"));
        Area cells = Area.read(part.root.getAttribute("ref"));
        if (cells == null
                || cells.firstRow() > 1
                || cells.firstColumn() > 1
                || !sheet.hasHeader
                || part.root.getAttribute("headerRowCount").equals("0")) {
            return what + ", without its header where the new one would begin, in A1";
        }
        if (part.root.getAttribute("totalsRowCount").equals("1")
                || !new Links(parts, path).all().isEmpty()) {
            return what + " with a row of totals or a query";
        }
        SortedMap<String, Element> old = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        long lastId = 0;
        for (Element column : part.all("tableColumn")) {
            old.put(Escapes.decode(XmlPart.remove(column).getAttribute("name")), column);
            lastId = Math.max(lastId, Long.parseLong(column.getAttribute("id")));
        }
        Element columns = part.section("tableColumns", "autoFilter", "sortState");
        for (String name : sheet.columns) {
            Element column = old.containsKey(name) ? old.remove(name) : part.create("tableColumn", "id", ++lastId);
            column.setAttribute("name", Escapes.encode(name, ""));
            columns.appendChild(column);
        }
        XmlPart.set(columns, "count", sheet.columns.size());
        table = part;
        return old.isEmpty() ? null : what + " with the column " + Wording.quoted(old.firstKey());
    }

    void finish() {
        if (table != null) {
            String cells = sheet.table().reference();
            table.root.setAttribute("ref", cells);
            table.root.removeAttribute("insertRow");
            table.find("autoFilter").ifPresent(filter -> filter.setAttribute("ref", cells));
            for (String ofOldCells : List.of("filterColumn", "sortState", "calculatedColumnFormula")) {
                table.all(ofOldCells).forEach(XmlPart::remove);
            }
        }
    }
}
