package dev.tributary.excel.edit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.component.source.Utf8Buffer;
import dev.tributary.excel.cells.Area;
import dev.tributary.excel.parts.PackedSheet;
import dev.tributary.excel.parts.WorkbookParts;
import dev.tributary.excel.parts.XmlPart;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.w3c.dom.Element;

/** A sheet that a destination writes: its rows, within the settings of the sheet that it replaces. */
public final class NewSheet {
    /** In characters. It is more than any number or date needs, since Excel shows one that does not fit as ####. */
    public static final int WIDEST = 60;

    private static final int NARROWEST = 8;

    final String name;
    final List<String> columns;
    final boolean hasHeader;
    final PackedSheet content;
    final String path;
    final OldSheet old;
    final Attachments attachments;
    private final int[] widths;
    private int rows;

    NewSheet(
            String name, List<String> columns, boolean hasHeader, PackedSheet content, WorkbookParts parts, String path)
            throws IOException {
        this.name = name;
        this.columns = columns;
        this.hasHeader = hasHeader;
        this.content = content;
        this.path = path;
        widths = new int[columns.size()];
        old = new OldSheet(parts, path);
        attachments = new Attachments(parts, this);
    }

    /** {@code needed} are the characters of each column's longest value in these rows. */
    public void write(Utf8Buffer xml, int[] needed) {
        content.write(xml.bytes(), xml.length());
        Arrays.setAll(widths, column -> Math.max(widths[column], needed[column]));
    }

    /** {@code count} includes the header. */
    public void endRows(int count) {
        rows = count;
        content.endRows();
    }

    /** What a range of all its cells covers. */
    Area table() {
        return new Area(1, 1, Math.max(Resizing.FIRST_DATA_ROW, rows), columns.size());
    }

    void finish(Resizing resizing) throws IOException {
        XmlPart settings = old.settings;
        settings.find("sheetPr").ifPresent(properties -> properties.removeAttribute("filterMode"));
        settings.find("autoFilter").ifPresent(filter -> filter.setAttribute("ref", table().reference()));
        for (Element element : settings.all("*")) {
            if (element.hasAttribute("sqref")) {
                element.setAttribute("sqref", resizing.ofTable(element.getAttribute("sqref"), name));
            } else if (element.getLocalName().equals("sqref")) {
                element.setTextContent(resizing.ofTable(element.getTextContent(), name));
            } else if (KeptSheet.FORMULAS.contains(element.getLocalName())
                    && XmlPart.children(element).isEmpty()) {
                element.setTextContent(resizing.inFormula(element.getTextContent(), name));
            }
        }
        settings.section("dimension", "sheetPr")
                .setAttribute("ref", new Area(1, 1, Math.max(1, rows), columns.size()).reference());
        addView(settings);
        addWidths(settings);

        Element data = settings.section("sheetData", "cols");
        String[] halves = new String(settings.toBytes(), UTF_8).split("<" + data.getTagName() + "\\b[^>]*/>", 2);
        content.enclose(
                halves[0] + "<sheetData"
                        + (settings.root.getPrefix() == null
                                ? ">"
                                : " xmlns=\"" + WorkbookParts.SHEET_NAMESPACE + "\">"),
                "</sheetData>" + halves[1]);
    }

    private void addView(XmlPart settings) {
        Element views = settings.section("sheetViews", "dimension");
        if (XmlPart.children(views).isEmpty()) {
            views.appendChild(settings.create("sheetView", "workbookViewId", "0"));
        }
        for (Element view : XmlPart.children(views)) {
            view.removeAttribute("topLeftCell");
            if (hasHeader) {
                Element pane = settings.create("pane", "ySplit", 1, "topLeftCell", "A2", "activePane", "bottomLeft");
                view.insertBefore(XmlPart.set(pane, "state", "frozen"), view.getFirstChild());
            }
        }
    }

    private void addWidths(XmlPart settings) {
        Element list = settings.section("cols", "sheetViews");
        for (int column = 0; column < widths.length; column++) {
            // The margin is for bold and capital letters, and for the zeros that a format adds to a time.
            int width = Math.max(NARROWEST, Math.min(WIDEST, widths[column] * 11 / 10 + 2));
            list.appendChild(
                    settings.create("col", "min", column + 1, "max", column + 1, "width", width, "customWidth", 1));
        }
    }
}
