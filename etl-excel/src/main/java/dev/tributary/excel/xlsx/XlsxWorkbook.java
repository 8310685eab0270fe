package dev.tributary.excel.xlsx;

import com.ctc.wstx.stax.WstxInputFactory;
import dev.tributary.diagnostic.Wording;
import dev.tributary.excel.cells.Area;
import dev.tributary.excel.cells.DateSystem;
import dev.tributary.excel.cells.NumberFormats;
import dev.tributary.excel.cells.Range;
import dev.tributary.excel.cells.SharedStrings;
import dev.tributary.excel.cells.Unreadable;
import dev.tributary.excel.cells.Workbook;
import dev.tributary.runtime.Resources;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;
import org.apache.poi.openxml4j.exceptions.InvalidFormatException;
import org.apache.poi.openxml4j.exceptions.OpenXML4JException;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.openxml4j.opc.PackageRelationship;
import org.apache.poi.openxml4j.opc.PackagingURIHelper;
import org.apache.poi.openxml4j.opc.RelationshipSource;
import org.apache.poi.openxml4j.opc.TargetMode;
import org.codehaus.stax2.XMLInputFactory2;
import org.jspecify.annotations.Nullable;

/** An .xlsx or .xlsm file. Elements and relationships are known by their last word, so strict OOXML reads the same. */
public final class XlsxWorkbook implements Workbook {
    /** Excel itself stops at 65,490 styles and about 250 formats, but other writers make one for each cell. */
    private static final int MOST_STYLES = 1_000_000;

    private static final int MOST_NAMES = 100_000;

    private final Archive archive;
    private final String shown;
    private final Resources resources;
    private final XMLInputFactory xml = newXmlFactory();
    private final OPCPackage parts;
    private final PackagePart main;
    private final List<Sheet> sheets = new ArrayList<>();
    private final List<@Nullable PackagePart> sheetParts = new ArrayList<>();
    private final List<Name> names = new ArrayList<>();
    private final NumberFormats formats;
    private final SharedStrings strings;
    private DateSystem dates = DateSystem.FROM_1900;
    private boolean isStale;
    private boolean savesZeros;
    private boolean hasBegunStrings;

    private interface Visitor {
        void visit(XMLStreamReader element, String parent) throws XMLStreamException, InvalidFormatException;
    }

    public XlsxWorkbook(Archive archive, String shown, Resources resources) throws InvalidFormatException {
        this.archive = archive;
        this.shown = shown;
        this.resources = resources;
        if (archive.getEntry("[Content_Types].xml") == null) {
            throw Unreadable.because(
                    shown,
                    archive.getEntry("content.xml") != null
                            ? "this is an OpenDocument file, not an Excel workbook. Save it as .xlsx."
                            : "this is a zip archive, not a workbook. Unpack it first.");
        }
        parts = OPCPackage.open(archive);
        main = related(parts, "officeDocument").stream()
                .findFirst()
                .orElseThrow(() -> Unreadable.damaged(shown, "its list of sheets is missing"));
        if (main.getContentType().contains("binary")) {
            throw Unreadable.because(shown, "this is a binary workbook (.xlsb). Save it as .xlsx.");
        }
        walk(main, this::describe);
        formats = readFormats();
        strings = new SharedStrings(resources);
    }

    private void describe(XMLStreamReader element, String parent) throws XMLStreamException, InvalidFormatException {
        if (parent.isEmpty() && !element.getLocalName().equals("workbook")) {
            throw Unreadable.because(shown, "this is another kind of Office document, not a workbook. Check the path.");
        }
        switch (parent + "/" + element.getLocalName()) {
            case "workbook/workbookPr" ->
                dates = List.of("1", "true").contains(attribute(element, "date1904"))
                        ? DateSystem.FROM_1904
                        : DateSystem.FROM_1900;
            case "workbook/calcPr" -> {
                isStale = Calculation.isDue(name -> attribute(element, name));
                savesZeros = attribute(element, "calcId").equals(Calculation.SAVES_ZEROS);
            }
            case "sheets/sheet" -> {
                String id = attribute(element, "id");
                PackageRelationship link = id.isEmpty() ? null : main.getRelationship(id);
                sheets.add(new Sheet(
                        sheets.size(),
                        Escapes.decode(attribute(element, "name")),
                        !List.of("hidden", "veryHidden").contains(attribute(element, "state")),
                        link == null
                                ? !id.isEmpty()
                                : link.getRelationshipType().endsWith("/worksheet")));
                sheetParts.add(link == null ? null : partAt(link));
            }
            case "definedNames/definedName" -> {
                String name = attribute(element, "name").replace("_xlnm.", "");
                int scope = number(element, "localSheetId", -1);
                names.add(new Name(
                        name,
                        scope >= 0 && scope < sheets.size() ? sheets.get(scope) : null,
                        Range.read(element.getElementText())));
            }
            default -> {}
        }
        checkCount(names.size() + sheets.size(), MOST_NAMES, "names");
    }

    private void checkCount(int count, int most, String things) {
        if (count > most) {
            throw Unreadable.because(
                    shown,
                    "this workbook has more than the limit of " + Wording.number(most) + " " + things
                            + ". Copy the sheet into a new workbook, or save it as CSV.");
        }
    }

    private NumberFormats readFormats() throws InvalidFormatException {
        StyleScanner scanner = new StyleScanner();
        for (PackagePart styles : related(main, "styles")) {
            walk(styles, (element, parent) -> {
                scanner.visit(element);
                checkCount(scanner.custom.size(), MOST_NAMES, "number formats");
                checkCount(scanner.ids.size(), MOST_STYLES, "cell styles");
            });
        }
        return new NumberFormats(scanner.ids, scanner.custom);
    }

    @Override
    public List<Sheet> sheets() {
        return sheets;
    }

    @Override
    public List<Name> names() {
        List<Name> all = new ArrayList<>(names);
        for (Sheet sheet : sheets) {
            PackagePart part = sheetParts.get(sheet.index());
            for (PackagePart table : part == null ? List.<PackagePart>of() : related(part, "table")) {
                walk(table, (element, parent) -> {
                    if (parent.isEmpty()) {
                        all.add(tableAt(element, sheet));
                    }
                });
            }
        }
        return all;
    }

    /** As in a formula, a table's name leaves out its row of totals. */
    private static Name tableAt(XMLStreamReader table, Sheet sheet) {
        String cells = attribute(table, "ref");
        Area all = Area.read(cells);
        Range target = all == null
                ? null
                : new Range(
                        sheet.name(),
                        cells,
                        new Area(
                                all.firstRow(),
                                all.firstColumn(),
                                all.lastRow() - number(table, "totalsRowCount", 0),
                                all.lastColumn()));
        return new Name(attribute(table, "displayName"), null, target);
    }

    @Override
    public NumberFormats formats() {
        return formats;
    }

    @Override
    public DateSystem dates() {
        return dates;
    }

    @Override
    public SharedStrings strings() {
        return strings;
    }

    @Override
    public Blocks read(Sheet sheet, Area area, Remarks remarks) {
        PackagePart part = sheetParts.get(sheet.index());
        if (part == null) {
            throw Unreadable.damaged(shown, "the sheet " + Wording.quoted(sheet.name()) + " is missing");
        }
        if (isStale && savesZeros) {
            remarks.zerosAreStale();
        } else if (isStale) {
            remarks.stale();
        }
        if (!hasBegunStrings) {
            hasBegunStrings = true;
            related(main, "sharedStrings").stream()
                    .findFirst()
                    .ifPresent(table -> strings.addOnDemand(StringScanner.loader(
                            chunksOf(table, "si", "sst", "sst", IOUtils::consume), strings, resources.workAhead())));
        }
        XmlChunks chunks = chunksOf(part, "row", "sheetData", "worksheet", tail -> SheetTail.scan(tail, remarks));
        return () -> {
            XmlCursor chunk = chunks.next();
            return chunk == null ? null : () -> new SheetScanner(chunk, area, strings).scan();
        };
    }

    private XmlChunks chunksOf(
            PackagePart part, String item, String list, String root, IOConsumer<InputStream> afterList) {
        try {
            return new XmlChunks(
                    archive.stream(part.getPartName().getName()),
                    shown,
                    new XmlChunks.Outline(item, list, root),
                    resources.limits().batchBytes(),
                    afterList);
        } catch (IOException failure) {
            throw Unreadable.damaged(shown, failure);
        }
    }

    /** A part that is promised and absent does no harm unless a cell needs it. Only with the styles would that go unseen. */
    private List<PackagePart> related(RelationshipSource source, String type) {
        List<PackagePart> found = new ArrayList<>();
        try {
            for (PackageRelationship link : source.getRelationships()) {
                if (link.getRelationshipType().endsWith("/" + type)) {
                    PackagePart part = partAt(link);
                    if (part != null) {
                        found.add(part);
                    } else if (type.equals("styles")) {
                        throw Unreadable.damaged(shown, "its styles, which tell dates from numbers, are missing");
                    }
                }
            }
        } catch (OpenXML4JException | IllegalArgumentException failure) {
            throw Unreadable.damaged(shown, failure);
        }
        return found;
    }

    private @Nullable PackagePart partAt(PackageRelationship link) throws InvalidFormatException {
        return link.getTargetMode() == TargetMode.EXTERNAL
                ? null
                : parts.getPart(PackagingURIHelper.createPartName(link.getTargetURI()));
    }

    private void walk(PackagePart part, Visitor visitor) {
        try (InputStream bytes = archive.stream(part.getPartName().getName())) {
            XMLStreamReader reader = xml.createXMLStreamReader(bytes);
            Deque<String> open = new ArrayDeque<>(List.of(""));
            while (reader.hasNext()) {
                reader.next();
                if (reader.isStartElement()) {
                    String parent = open.element();
                    open.push(reader.getLocalName());
                    visitor.visit(reader, parent);
                }
                if (reader.isEndElement()) {
                    open.pop();
                }
            }
        } catch (IOException | XMLStreamException | InvalidFormatException | IllegalArgumentException failure) {
            throw Unreadable.damaged(shown, failure);
        }
    }

    static String attribute(XMLStreamReader element, String name) {
        return Objects.requireNonNullElse(element.getAttributeValue(null, name), "");
    }

    static int number(XMLStreamReader element, String name, int absent) {
        String text = attribute(element, name).strip();
        return text.isEmpty() ? absent : Integer.parseInt(text);
    }

    @Override
    public void close() {
        strings.close();
        archive.close();
    }

    /** With DTDs and external entities off. It is Woodstox whatever else is on the class path. */
    public static XMLInputFactory newXmlFactory() {
        XMLInputFactory factory = new WstxInputFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory.IS_COALESCING, true);
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        return factory;
    }
}
