package dev.tributary.excel.write;

import dev.tributary.diagnostic.Wording;
import dev.tributary.excel.cells.DateSystem;
import dev.tributary.excel.cells.Range;
import dev.tributary.excel.cells.Unreadable;
import dev.tributary.excel.xlsx.Calculation;
import dev.tributary.excel.xlsx.Escapes;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.w3c.dom.Element;

/** All of a workbook but its cells. A new workbook is made by the same changes as an old one, starting from no parts. */
final class Skeleton {
    static final String OR_DROP = "set other-sheets=\"drop\" to replace the whole file.";

    private static final String TYPES = "application/vnd.openxmlformats-officedocument.spreadsheetml.";
    private static final String BLANK_BOOK = "<workbook xmlns=\"" + WorkbookParts.SHEET_NAMESPACE + "\" xmlns:r=\""
            + Links.NAMESPACE + "\"><sheets/></workbook>";

    private final WorkbookParts parts;
    private final String shown;
    private final XmlPart book;
    private final Links links;
    private final Element sheets;
    private final Styles styles;
    private final Map<Element, Placed> written = new LinkedHashMap<>();

    private record Placed(NewSheet sheet, String path, OldSheet old, Attachments attachments) {}

    Skeleton(WorkbookParts parts, String shown, boolean takesMacros) throws IOException {
        this.parts = parts;
        this.shown = shown;
        Links top = new Links(parts, "").kept();
        String main = top.targetOf(top.ofKind("officeDocument")
                .orElseGet(() -> link(
                        top,
                        "officeDocument",
                        "xl/workbook",
                        takesMacros
                                ? "application/vnd.ms-excel.sheet.macroEnabled.main+xml"
                                : TYPES + "sheet.main+xml")));
        book = parts.edit(main, BLANK_BOOK);
        if (!WorkbookParts.SHEET_NAMESPACE.equals(book.root.getNamespaceURI())) {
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
        links = new Links(parts, main).kept();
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
    void place(NewSheet sheet) throws IOException {
        Element entry = XmlPart.children(sheets).stream()
                .filter(old -> nameOf(old).equalsIgnoreCase(sheet.name))
                .findFirst()
                .orElseGet(() -> append(sheet.name));
        Element link = linkOf(entry)
                .orElseThrow(() -> new IOException("the sheet " + Wording.quoted(sheet.name) + " is missing"));
        String path = links.targetOf(link);
        Attachments attachments = new Attachments(parts, sheet);
        String loss = Links.kindOf(link).equals("worksheet") ? attachments.takeOver(path) : "a chart or macros";
        if (loss != null) {
            throw Unreadable.because(
                    shown,
                    "the sheet " + Wording.quoted(sheet.name) + " has " + loss
                            + ", which would be lost. Move that to another sheet, write to another sheet, or "
                            + OR_DROP);
        }
        written.put(entry, new Placed(sheet, path, new OldSheet(parts, path), attachments));
        parts.put(path, sheet.content);
    }

    /** Call this once every sheet has its rows. */
    void finish() throws IOException {
        Resizing resizing = new Resizing(shown);
        for (Placed placed : written.values()) {
            resizing.add(placed.sheet.name, placed.old, placed.sheet.table(), takeShortEnd(placed.sheet.name));
            placed.attachments.finish();
        }
        updateDependents(new Dependents(parts, resizing));
        for (Placed placed : written.values()) {
            placed.sheet.finish(placed.old.settings, resizing);
        }
        written.forEach((entry, placed) -> keepShortEnd(entry, resizing.shortEndOf(placed.sheet.name)));
        book.find("definedNames")
                .filter(names -> XmlPart.children(names).isEmpty())
                .ifPresent(XmlPart::remove);
        clearReplacedText();
        // The list of all formulas may name cells that are gone.
        links.dropPart("calcChain");
    }

    private int takeShortEnd(String sheet) {
        for (Element defined : book.all("definedName")) {
            Range cell =
                    defined.getAttribute("name").equals(ShortRanges.NAME) ? Range.read(defined.getTextContent()) : null;
            if (cell != null && cell.area() != null && sheet.equalsIgnoreCase(cell.sheet())) {
                XmlPart.remove(defined);
                return cell.area().lastRow();
            }
        }
        return 0;
    }

    private void keepShortEnd(Element sheet, int row) {
        if (row > 0) {
            String index = Integer.toString(XmlPart.children(sheets).indexOf(sheet));
            book.section("definedNames", "sheets", "functionGroups", "externalReferences")
                    .appendChild(
                            book.create("definedName", "name", ShortRanges.NAME, "localSheetId", index, "hidden", "1"))
                    .setTextContent("'" + nameOf(sheet).replace("'", "''") + "'!$A$" + row);
        }
    }

    private void updateDependents(Dependents dependents) throws IOException {
        for (Element entry : XmlPart.children(sheets)) {
            Placed placed = written.get(entry);
            if (placed != null) {
                dependents.addWritten(placed.sheet, placed.path);
            } else {
                dependents.addKept(nameOf(entry), pathOf(entry));
            }
        }
        book.all("definedName").forEach(dependents::addName);
        dependents.update(book.find("calcPr")
                .filter(settings -> Calculation.isDue(settings::getAttribute))
                .isPresent());
        if (dependents.hasFormulas()) {
            Element settings = book.section("calcPr", "sheets", "functionGroups", "externalReferences", "definedNames");
            settings.setAttribute("fullCalcOnLoad", "1");
            settings.setAttribute("calcId", Calculation.CLEARED);
        }
    }

    private void clearReplacedText() throws IOException {
        Element table = links.ofKind("sharedStrings").orElse(null);
        List<String> users = XmlPart.children(sheets).stream().map(this::pathOf).toList();
        // A sheet whose part cannot be found by its link may use any of them.
        if (table != null
                && written.values().stream().anyMatch(placed -> placed.old.sharesStrings())
                && users.stream().allMatch(parts::has)) {
            parts.clearStrings(links.targetOf(table), users);
        }
    }

    private static String nameOf(Element sheet) {
        return Escapes.decode(sheet.getAttribute("name"));
    }

    private Optional<Element> linkOf(Element sheet) {
        return links.withId(sheet.getAttributeNS(Links.NAMESPACE, "id"));
    }

    /** Empty if it has no link. */
    private String pathOf(Element sheet) {
        return linkOf(sheet).map(links::targetOf).orElse("");
    }

    private Element append(String name) {
        long id = 1
                + XmlPart.children(sheets).stream()
                        .mapToLong(sheet -> Long.parseLong(sheet.getAttribute("sheetId")))
                        .max()
                        .orElse(0);
        Element sheet = book.create("sheet", "name", Escapes.encode(name), "sheetId", Long.toString(id));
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
        parts.declare(from.folder() + target, contentType);
        return from.add(kind, target);
    }
}
