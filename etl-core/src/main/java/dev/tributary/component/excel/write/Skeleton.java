package dev.tributary.component.excel.write;

import dev.tributary.component.excel.cells.Area;
import dev.tributary.component.excel.cells.DateSystem;
import dev.tributary.component.excel.cells.Range;
import dev.tributary.component.excel.cells.Unreadable;
import dev.tributary.component.excel.xlsx.Escapes;
import dev.tributary.diagnostic.Wording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.w3c.dom.Element;

/** All of a workbook but its cells. A new workbook is made by the same changes as an old one, starting from no parts. */
final class Skeleton {
    static final String OR_DROP = "set other-sheets=\"drop\" to replace the whole file.";

    private static final String TYPES = "application/vnd.openxmlformats-officedocument.spreadsheetml.";
    private static final String BLANK_TYPES = """
            <Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">\
            <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>\
            <Default Extension="xml" ContentType="application/xml"/></Types>""";
    private static final String BLANK_BOOK = "<workbook xmlns=\"" + Parts.SHEET_NAMESPACE + "\" xmlns:r=\""
            + Links.NAMESPACE + "\"><sheets/></workbook>";

    /** What a sheet may link to and still be replaced: these belong to its cells or its page, and nothing else refers to them. */
    private static final Set<String> EXPENDABLE = Set.of("hyperlink", "printerSettings");

    private final Parts parts;
    private final String shown;
    private final XmlPart types;
    private final XmlPart book;
    private final Links links;
    private final Element sheets;
    private final Styles styles;
    private final Set<Element> written = new HashSet<>();

    Skeleton(Parts parts, String shown, boolean takesMacros) throws IOException {
        this.parts = parts;
        this.shown = shown;
        types = parts.edit("[Content_Types].xml", BLANK_TYPES);
        Links top = new Links(parts, "");
        String main = top.targetOf(top.ofKind("officeDocument")
                .orElseGet(() -> link(
                        top,
                        "officeDocument",
                        "xl/workbook",
                        takesMacros
                                ? "application/vnd.ms-excel.sheet.macroEnabled.main+xml"
                                : TYPES + "sheet.main+xml")));
        book = parts.edit(main, BLANK_BOOK);
        if (!Parts.SHEET_NAMESPACE.equals(book.root.getNamespaceURI())) {
            throw Unreadable.because(
                    shown,
                    "this is a Strict Open XML workbook or another kind of document, so no sheet can be added to it. Save it as an ordinary .xlsx, or "
                            + OR_DROP);
        }
        sheets = book.find("sheets").orElseThrow(() -> new IOException("its list of sheets is missing"));
        // A sheet's frozen header belongs to a view of the workbook, and not every program writes one.
        Element views = book.section(
                "bookViews",
                "fileVersion",
                "fileSharing",
                "workbookPr",
                "AlternateContent",
                "revisionPtr",
                "workbookProtection");
        if (XmlPart.children(views).isEmpty()) {
            views.appendChild(book.create("workbookView"));
        }
        links = new Links(parts, main);
        styles = new Styles(parts.edit(
                links.targetOf(
                        links.ofKind("styles").orElseGet(() -> link(links, "styles", "styles", TYPES + "styles+xml"))),
                Styles.BLANK));
    }

    Styles styles() {
        return styles;
    }

    DateSystem dates() {
        boolean is1904 = book.find("workbookPr")
                .filter(settings -> List.of("1", "true").contains(settings.getAttribute("date1904")))
                .isPresent();
        return is1904 ? DateSystem.FROM_1904 : DateSystem.FROM_1900;
    }

    /** Puts a sheet in the place of the one with its name, or else last. */
    void place(String name, PackedSheet content) throws IOException {
        Element sheet = XmlPart.children(sheets).stream()
                .filter(old -> Escapes.decode(old.getAttribute("name")).equalsIgnoreCase(name))
                .findFirst()
                .orElseGet(() -> append(name));
        Element link = links.withId(sheet.getAttributeNS(Links.NAMESPACE, "id"))
                .orElseThrow(() -> new IOException("the sheet " + Wording.quoted(name) + " is missing"));
        String path = links.targetOf(link);
        Links attached = new Links(parts, path);
        if (!Links.kindOf(link).equals("worksheet") || !areExpendable(attached)) {
            throw Unreadable.because(
                    shown,
                    "the sheet " + Wording.quoted(name)
                            + " has a chart, picture, table or comment, which would be lost. Move that to another sheet, write to another sheet, or "
                            + OR_DROP);
        }
        refuseSizedNames(name);
        parts.drop(attached.path);
        parts.put(path, content);
        written.add(sheet);
    }

    /** Formulas on the sheets that stay may read those that were replaced, and the list of all formulas may name their cells. */
    void finish() throws IOException {
        clearReplacedText();
        if (written.size() < XmlPart.children(sheets).size()) {
            book.section("calcPr", "sheets", "functionGroups", "externalReferences", "definedNames")
                    .setAttributeNS(null, "fullCalcOnLoad", "1");
        }
        links.ofKind("calcChain").ifPresent(link -> {
            String path = links.targetOf(link);
            parts.drop(path);
            link.getParentNode().removeChild(link);
            XmlPart.children(types.root).stream()
                    .filter(type -> type.getAttribute("PartName").equalsIgnoreCase("/" + path))
                    .forEach(types.root::removeChild);
        });
    }

    private void clearReplacedText() throws IOException {
        Element table = links.ofKind("sharedStrings").orElse(null);
        if (table == null || !parts.orphansStrings()) {
            return;
        }
        List<String> users = new ArrayList<>();
        for (Element sheet : XmlPart.children(sheets)) {
            links.withId(sheet.getAttributeNS(Links.NAMESPACE, "id"))
                    .map(links::targetOf)
                    .ifPresent(users::add);
        }
        // A sheet whose part cannot be found by its link may use any of them.
        if (users.size() == XmlPart.children(sheets).size() && users.stream().allMatch(parts::has)) {
            parts.clearStrings(links.targetOf(table), users);
        }
    }

    /** A name for so many rows of the old sheet would silently hide new ones from whatever reads through it. */
    private void refuseSizedNames(String sheet) {
        for (Element defined : book.find("definedNames").map(XmlPart::children).orElse(List.of())) {
            Range range = Range.read(defined.getTextContent());
            Area area = range != null && sheet.equalsIgnoreCase(range.sheet()) ? range.area() : null;
            String name = defined.getAttribute("name");
            if (area != null
                    && area.firstRow() < area.lastRow()
                    && area.lastRow() < Area.MOST_ROWS
                    && !name.startsWith("_xlnm.")) {
                throw Unreadable.because(
                        shown,
                        "the name " + Wording.quoted(name) + " ends at row " + area.lastRow() + " of the sheet "
                                + Wording.quoted(sheet)
                                + ", and would not follow the new rows. Make it whole columns, such as $A:$C, or "
                                + OR_DROP);
            }
        }
    }

    /** Google Sheets gives every sheet a drawing, even if there is nothing in it. */
    private boolean areExpendable(Links attached) throws IOException {
        for (Element link : attached.all()) {
            String kind = Links.kindOf(link);
            boolean isEmptyDrawing = kind.equals("drawing")
                    && XmlPart.children(parts.edit(attached.targetOf(link), "<wsDr/>").root)
                            .isEmpty();
            if (!isEmptyDrawing && !EXPENDABLE.contains(kind)) {
                return false;
            }
        }
        return true;
    }

    private Element append(String name) {
        long id = 1
                + XmlPart.children(sheets).stream()
                        .mapToLong(sheet -> Long.parseLong(sheet.getAttribute("sheetId")))
                        .max()
                        .orElse(0);
        Element sheet = book.create(
                "sheet", "name", name.replaceAll("_(?=x\\p{XDigit}{4}_)", "_x005F_"), "sheetId", Long.toString(id));
        sheet.setAttributeNS(
                Links.NAMESPACE,
                "r:id",
                link(links, "worksheet", "worksheets/sheet" + id, TYPES + "worksheet+xml")
                        .getAttribute("Id"));
        return (Element) sheets.appendChild(sheet);
    }

    /** Declares a new part, under the first free name that begins with {@code stem}. */
    private Element link(Links from, String kind, String stem, String contentType) {
        String target = stem + ".xml";
        for (int number = 1; parts.has(from.folder() + target); number++) {
            target = stem + number + ".xml";
        }
        types.root.appendChild(
                types.create("Override", "PartName", "/" + from.folder() + target, "ContentType", contentType));
        return from.add(kind, target);
    }
}
