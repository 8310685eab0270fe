package dev.tributary.excel.write;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.w3c.dom.Element;

/** Finds or adds the cell styles that a sheet needs, so that a workbook gains none by being written again. */
final class Styles {
    static final String BLANK = "<styleSheet xmlns=\"" + WorkbookParts.SHEET_NAMESPACE + "\">" + """
            <fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>\
            <fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>\
            <borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>\
            <cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>\
            <cellXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/></cellXfs>\
            <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>""";

    private static final int FIRST_CUSTOM_FORMAT = 164;

    private final XmlPart part;
    private final Element fonts;
    private final Element cells;

    Styles(XmlPart part) throws IOException {
        this.part = part;
        fonts = part.section("fonts", "numFmts");
        cells = part.section("cellXfs", "numFmts", "fonts", "fills", "borders", "cellStyleXfs");
        if (itemsOf(fonts).isEmpty() || itemsOf(cells).isEmpty()) {
            throw new IOException("it has no default style");
        }
    }

    /** A cell with no style has the workbook's first, and some programs make that a date. */
    int plain() {
        Element first = itemsOf(cells).get(0);
        return List.of("", "0").contains(first.getAttribute("numFmtId")) ? 0 : indexIn(cells, style(0, 0));
    }

    int header() {
        Element font = (Element) itemsOf(fonts).get(0).cloneNode(true);
        XmlPart.children(font).stream()
                .filter(child -> child.getLocalName().equals("b"))
                .forEach(font::removeChild);
        font.insertBefore(part.create("b"), font.getFirstChild());
        return indexIn(cells, with(with(style(0, indexIn(fonts, font)), "applyFont"), "quotePrefix"));
    }

    /** Text that stays text when someone edits its cell. */
    int quoted() {
        return indexIn(cells, with(style(0, 0), "quotePrefix"));
    }

    int wrapped() {
        Element style = with(with(style(0, 0), "quotePrefix"), "applyAlignment");
        style.appendChild(part.create("alignment", "wrapText", "1"));
        return indexIn(cells, style);
    }

    int formatted(String code) {
        Element formats = part.section("numFmts");
        int id = FIRST_CUSTOM_FORMAT;
        for (Element format : itemsOf(formats)) {
            int taken = Integer.parseInt(format.getAttribute("numFmtId"));
            if (format.getAttribute("formatCode").equals(code)) {
                return indexIn(cells, with(style(taken, 0), "applyNumberFormat"));
            }
            id = Math.max(id, taken + 1);
        }
        indexIn(formats, part.create("numFmt", "numFmtId", Integer.toString(id), "formatCode", code));
        return formatted(code);
    }

    private Element style(int format, int font) {
        return part.create(
                "xf",
                "numFmtId",
                Integer.toString(format),
                "fontId",
                Integer.toString(font),
                "fillId",
                "0",
                "borderId",
                "0",
                "xfId",
                "0");
    }

    private static Element with(Element style, String flag) {
        style.setAttributeNS(null, flag, "1");
        return style;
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
        list.setAttributeNS(null, "count", Integer.toString(present.size() + 1));
        return present.size();
    }
}
