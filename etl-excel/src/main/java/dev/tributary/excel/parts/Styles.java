package dev.tributary.excel.parts;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.poi.ss.usermodel.BuiltinFormats;
import org.w3c.dom.Element;

/** Finds or adds the cell styles that a sheet needs, so that a workbook gains none by being written again. */
public final class Styles {
    public static final String BLANK = "<styleSheet xmlns=\"" + WorkbookParts.SHEET_NAMESPACE + "\">" + """
            <fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>\
            <fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>\
            <borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>\
            <cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>\
            <cellXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/></cellXfs>\
            <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>""";

    private final XmlPart part;
    private final Element fonts;
    private final Element cells;

    public Styles(XmlPart part) throws IOException {
        this.part = part;
        fonts = part.section("fonts", "numFmts");
        cells = part.section("cellXfs", "numFmts", "fonts", "fills", "borders", "cellStyleXfs");
        if (itemsOf(fonts).isEmpty() || itemsOf(cells).isEmpty()) {
            throw new IOException("it has no default style");
        }
    }

    /** A cell with no style has the workbook's first, and some programs make that a date. */
    public int plain() {
        Element first = itemsOf(cells).get(0);
        return List.of("", "0").contains(first.getAttribute("numFmtId")) ? 0 : indexIn(cells, style());
    }

    public int header() {
        Element font = (Element) itemsOf(fonts).get(0).cloneNode(true);
        XmlPart.children(font).stream()
                .filter(child -> child.getLocalName().equals("b"))
                .forEach(font::removeChild);
        font.insertBefore(part.create("b"), font.getFirstChild());
        return indexIn(cells, style("fontId", indexIn(fonts, font), "applyFont", 1, "quotePrefix", 1));
    }

    /** Text that stays text when someone edits its cell. */
    public int quoted() {
        return indexIn(cells, style("quotePrefix", 1));
    }

    public int wrapped() {
        Element style = style("quotePrefix", 1, "applyAlignment", 1);
        style.appendChild(part.create("alignment", "wrapText", "1"));
        return indexIn(cells, style);
    }

    public int formatted(String code) {
        Element formats = part.section("numFmts");
        int id = BuiltinFormats.FIRST_USER_DEFINED_FORMAT_INDEX;
        for (Element format : itemsOf(formats)) {
            int taken = Integer.parseInt(format.getAttribute("numFmtId"));
            if (format.getAttribute("formatCode").equals(code)) {
                return indexIn(cells, style("numFmtId", taken, "applyNumberFormat", 1));
            }
            id = Math.max(id, taken + 1);
        }
        indexIn(formats, part.create("numFmt", "numFmtId", id, "formatCode", code));
        return formatted(code);
    }

    private Element style(Object... attributes) {
        Element usual = part.create("xf", "numFmtId", 0, "fontId", 0, "fillId", 0, "borderId", 0, "xfId", 0);
        return XmlPart.set(usual, attributes);
    }

    /** Of an item with alternatives, the last is the one that every program understands. */
    private static List<Element> itemsOf(Element list) {
        List<Element> items = new ArrayList<>();
        for (Element item : XmlPart.children(list)) {
            List<Element> branches =
                    item.getLocalName().equals("AlternateContent") ? XmlPart.children(item) : List.of();
            items.addAll(branches.isEmpty() ? List.of(item) : itemsOf(branches.get(branches.size() - 1)));
        }
        return items;
    }

    private static int indexIn(Element list, Element wanted) {
        List<Element> present = itemsOf(list);
        for (int index = 0; index < present.size(); index++) {
            if (present.get(index).isEqualNode(wanted)) {
                return index;
            }
        }
        list.appendChild(wanted);
        XmlPart.set(list, "count", present.size() + 1);
        return present.size();
    }
}
