package dev.tributary.excel.edit;

import dev.tributary.diagnostic.Wording;
import dev.tributary.excel.cells.DateSystem;
import dev.tributary.excel.cells.Range;
import dev.tributary.excel.cells.Unreadable;
import dev.tributary.excel.parts.Links;
import dev.tributary.excel.parts.PackedSheet;
import dev.tributary.excel.parts.Styles;
import dev.tributary.excel.parts.WorkbookParts;
import dev.tributary.excel.parts.XmlPart;
import dev.tributary.excel.xlsx.Calculation;
import dev.tributary.excel.xlsx.Escapes;
import dev.tributary.excel.xlsx.PartCursor;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.w3c.dom.Element;

/** All of a workbook but its cells. A new workbook is made by the same changes as an old one, starting from no parts. */
public final class WorkbookEditor {
    public static final String OR_DROP = "set other-sheets=\"drop\" to replace the whole file.";

    private static final String TYPES = "application/vnd.openxmlformats-officedocument.spreadsheetml.";
    private static final String BLANK_BOOK = "<workbook xmlns=\"" + WorkbookParts.SHEET_NAMESPACE + "\" xmlns:r=\""
            + Links.NAMESPACE + "\"><sheets/></workbook>";

    private final WorkbookParts parts;
    private final String shown;
    private final XmlPart book;
    private final Links links;
    private final Element sheets;
    public final Styles styles;
    private final Map<Element, NewSheet> written = new LinkedHashMap<>();

    public WorkbookEditor(WorkbookParts parts, String shown, boolean takesMacros) throws IOException {
        this.parts = parts;
        this.shown = shown;
        Links top = new Links(parts, "").kept();
        String type = takesMacros ? "application/vnd.ms-excel.sheet.macroEnabled.main+xml" : TYPES + "sheet.main+xml";
        String main = top.require("officeDocument", "xl/workbook", type);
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
        styles = new Styles(parts.edit(links.require("styles", "styles", TYPES + "styles+xml"), Styles.BLANK));
    }

    public DateSystem dates() {
        return DateSystem.of(book.find("workbookPr")
                .map(settings -> settings.getAttribute("date1904"))
                .orElse(""));
    }

    /** The number of the last row with a value, in a sheet as it was; 0 if there is none. */
    public int lastRowOf(String name) throws IOException {
        Optional<Element> entry = entryOf(name);
        return entry.isEmpty() ? 0 : new OldSheet(parts, pathOf(entry.get())).lastRow;
    }

    private Optional<Element> entryOf(String name) {
        return XmlPart.children(sheets).stream()
                .filter(old -> nameOf(old).equalsIgnoreCase(name))
                .findFirst();
    }

    /** Puts a sheet in the place of the one with its name, or else last. */
    public NewSheet place(String name, List<String> columns, boolean hasHeader, PackedSheet content)
            throws IOException {
        Element entry = entryOf(name).orElseGet(() -> append(name));
        String what = "the sheet " + Wording.quoted(name);
        Element link = linkOf(entry).orElseThrow(() -> new IOException(what + " is missing"));
        NewSheet sheet = new NewSheet(name, columns, hasHeader, content, parts, links.targetOf(link));
        String loss = Links.kindOf(link).equals("worksheet") ? sheet.attachments.takeOver() : "a chart or macros";
        if (loss != null) {
            throw Unreadable.because(
                    shown,
                    what + " has " + loss
                            + ", which would be lost. Move that to another sheet, write to another sheet, or "
                            + OR_DROP);
        }
        written.put(entry, sheet);
        parts.put(sheet.path, content);
        return sheet;
    }

    /** Call this once every sheet has its rows. */
    public void finish() throws IOException {
        Resizing resizing = new Resizing(shown);
        for (NewSheet sheet : written.values()) {
            resizing.add(sheet, takeShortEnd(sheet.name));
            sheet.attachments.finish();
        }
        updateDependents(new Dependents(parts, resizing));
        for (NewSheet sheet : written.values()) {
            sheet.finish(resizing);
        }
        written.forEach((entry, sheet) -> keepShortEnd(entry, resizing.shortEndOf(sheet.name)));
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
            int index = XmlPart.children(sheets).indexOf(sheet);
            book.section("definedNames", "sheets", "functionGroups", "externalReferences")
                    .appendChild(
                            book.create("definedName", "name", ShortRanges.NAME, "localSheetId", index, "hidden", 1))
                    .setTextContent("'" + nameOf(sheet).replace("'", "''") + "'!$A$" + row);
        }
    }

    private void updateDependents(Dependents dependents) throws IOException {
        for (Element entry : XmlPart.children(sheets)) {
            NewSheet sheet = written.get(entry);
            if (sheet != null) {
                dependents.addWritten(sheet);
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
            XmlPart.set(settings, "fullCalcOnLoad", 1, "calcId", Calculation.CLEARED);
        }
    }

    private void clearReplacedText() throws IOException {
        String table = links.firstTargetOf("sharedStrings").orElse("");
        List<Element> users = XmlPart.children(sheets);
        // A sheet whose part cannot be found by its link may use any of them.
        if (parts.had(table)
                && written.values().stream().anyMatch(sheet -> sheet.old.sharesStrings)
                && users.stream().map(this::pathOf).allMatch(parts::has)) {
            LiveStrings live = new LiveStrings();
            for (Element user : users) {
                if (!written.containsKey(user) && parts.had(pathOf(user))) {
                    PartCursor.walkSheet(parts.stream(pathOf(user)), live::addThoseOf);
                }
            }
            parts.rewrite(table, live::copyTable);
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
        Element sheet = book.create("sheet", "name", Escapes.encode(name, ""), "sheetId", id);
        Element link = links.add("worksheet", "worksheets/sheet" + id, TYPES + "worksheet+xml");
        sheet.setAttributeNS(Links.NAMESPACE, "r:id", link.getAttribute("Id"));
        return (Element) sheets.appendChild(sheet);
    }
}
