package dev.tributary.excel.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.excel.cells.Area;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.w3c.dom.Element;

/** A sheet that a destination writes: its rows, within the settings of the sheet that it replaces. */
final class NewSheet {
    /** In characters. It is more than any number or date needs, since Excel shows one that does not fit as ####. */
    static final int WIDEST = 60;

    private static final int NARROWEST = 8;

    final String name;
    final List<String> columns;
    final boolean hasHeader;
    final PackedSheet content;
    private final int[] widths;
    private int rows;

    NewSheet(String name, List<String> columns, boolean hasHeader, PackedSheet content) {
        this.name = name;
        this.columns = columns;
        this.hasHeader = hasHeader;
        this.content = content;
        widths = new int[columns.size()];
    }

    void write(RowFormatter.Xml xml) {
        content.write(xml.text().bytes(), xml.text().length());
        Arrays.setAll(widths, column -> Math.max(widths[column], xml.widths()[column]));
    }

    /** {@code count} includes the header. */
    void endRows(int count) {
        rows = count;
        content.endRows();
    }

    /** What a range of all its cells covers. */
    Area table() {
        return new Area(1, 1, Math.max(Resizing.FIRST_DATA_ROW, rows), columns.size());
    }

    void finish(XmlPart settings, Resizing resizing) throws IOException {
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
                view.insertBefore(
                        settings.create(
                                "pane",
                                "ySplit",
                                "1",
                                "topLeftCell",
                                "A2",
                                "activePane",
                                "bottomLeft",
                                "state",
                                "frozen"),
                        view.getFirstChild());
            }
        }
    }

    private void addWidths(XmlPart settings) {
        Element list = settings.section("cols", "sheetViews");
        for (int column = 0; column < widths.length; column++) {
            // The margin is for bold and capital letters, and for the zeros that a format adds to a time.
            int width = Math.max(NARROWEST, Math.min(WIDEST, widths[column] * 11 / 10 + 2));
            String number = Integer.toString(column + 1);
            list.appendChild(settings.create(
                    "col", "min", number, "max", number, "width", Integer.toString(width), "customWidth", "1"));
        }
    }
}
