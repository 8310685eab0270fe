package dev.tributary.excel.xlsx;

import dev.tributary.diagnostic.Wording;
import dev.tributary.excel.cells.Area;
import dev.tributary.excel.cells.DateSystem;
import dev.tributary.excel.cells.Range;
import dev.tributary.excel.cells.Unreadable;
import dev.tributary.excel.cells.Workbook;
import dev.tributary.runtime.Resources;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.xml.stream.XMLStreamException;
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
import org.apache.poi.openxml4j.opc.internal.ContentTypeManager;
import org.jspecify.annotations.Nullable;

/** An .xlsx or .xlsm file. Elements and relationships are known by their last word, so strict OOXML reads the same. */
public final class XlsxWorkbook extends Workbook {
    /** Excel itself stops at 65,490 styles and about 250 formats, but other writers make one for each cell. */
    private static final int MOST_STYLES = 1_000_000;

    private static final int MOST_NAMES = 100_000;

    private final Archive archive;
    private final OPCPackage parts;
    private final PackagePart main;
    private final Map<Sheet, PackagePart> sheetParts = new LinkedHashMap<>();
    private final List<Name> names = new ArrayList<>();
    private boolean isStale;
    private boolean savesZeros;
    private boolean hasBegunStrings;

    public XlsxWorkbook(FileChannel file, String shown, Resources resources) throws InvalidFormatException {
        super(file, shown, resources);
        archive = new Archive(file, shown);
        if (archive.getEntry(ContentTypeManager.CONTENT_TYPES_PART_NAME) == null) {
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
    }

    @Override
    public void describe() {
        walk(main, this::readBook);
        related(main, "styles").forEach(styles -> walk(styles, this::readFormats));
    }

    private void readBook(PartCursor book) throws XMLStreamException {
        if (!"/workbook".equals(book.nextElement())) {
            throw Unreadable.otherDocument(shown);
        }
        for (String path; (path = book.nextElement()) != null; ) {
            switch (path) {
                case "workbook/workbookPr" -> dates = DateSystem.of(book.attribute("date1904"));
                case "workbook/calcPr" -> {
                    isStale = Calculation.isDue(book::attribute);
                    savesZeros = book.attribute("calcId").equals(Calculation.SAVES_ZEROS);
                }
                case "sheets/sheet" -> addSheet(book);
                case "definedNames/definedName" -> {
                    String name = book.attribute("name").replace("_xlnm.", "");
                    int index = book.number("localSheetId", -1);
                    Sheet scope = index >= 0 && index < sheets.size() ? sheets.get(index) : null;
                    names.add(new Name(name, scope, Range.read(book.xml.getElementText())));
                }
                default -> {}
            }
            checkCount(names.size() + sheets.size(), MOST_NAMES, "names");
        }
    }

    private void addSheet(PartCursor entry) {
        String id = entry.attribute("id");
        PackageRelationship link = id.isEmpty() ? null : main.getRelationship(id);
        Sheet sheet = new Sheet(
                sheets.size(),
                Escapes.decode(entry.attribute("name")),
                !List.of("hidden", "veryHidden").contains(entry.attribute("state")),
                link == null ? !id.isEmpty() : link.getRelationshipType().endsWith("/worksheet"));
        sheets.add(sheet);
        Optional.ofNullable(link).map(this::partAt).ifPresent(part -> sheetParts.put(sheet, part));
    }

    /** Of an item with alternatives, the last is the one that every program understands. */
    private void readFormats(PartCursor styles) throws XMLStreamException {
        List<Integer> ids = new ArrayList<>();
        Map<Integer, String> custom = new HashMap<>();
        for (int beforeAlternatives = 0; styles.nextElement() != null; ) {
            switch (styles.xml.getLocalName()) {
                case "styleSheet", "numFmts", "cellXfs" -> {}
                case "AlternateContent" -> beforeAlternatives = ids.size();
                case "Choice", "Fallback" ->
                    ids.subList(beforeAlternatives, ids.size()).clear();
                case "xf" -> ids.add(styles.number("numFmtId", 0));
                case "numFmt" -> custom.put(styles.number("numFmtId", -1), styles.attribute("formatCode"));
                default -> styles.xml.skipElement();
            }
            checkCount(custom.size(), MOST_NAMES, "number formats");
            checkCount(ids.size(), MOST_STYLES, "cell styles");
        }
        formats.define(ids, custom);
    }

    private void checkCount(int count, int most, String things) {
        if (count > most) {
            throw Unreadable.because(
                    shown,
                    "this workbook has more than the limit of " + Wording.number(most) + " " + things
                            + ". Copy the sheet into a new workbook, or save it as CSV.");
        }
    }

    @Override
    public List<Name> names() {
        List<Name> all = new ArrayList<>(names);
        sheetParts.forEach((sheet, part) -> {
            for (PackagePart table : related(part, "table")) {
                walk(table, cursor -> all.add(tableAt(cursor, sheet)));
            }
        });
        return all;
    }

    /** As in a formula, a table's name leaves out its row of totals. */
    private static Name tableAt(PartCursor table, Sheet sheet) throws XMLStreamException {
        table.nextElement();
        Area all = Area.read(table.attribute("ref"));
        Area cells = all == null ? null : all.rows(all.firstRow(), all.lastRow() - table.number("totalsRowCount", 0));
        return new Name(table.attribute("displayName"), null, new Range(sheet.name(), table.attribute("ref"), cells));
    }

    @Override
    public Blocks read(Sheet sheet, Area area, Remarks remarks) {
        PackagePart part = sheetParts.get(sheet);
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
                            chunksOf(table, XmlChunks.STRINGS, IOUtils::consume), strings, resources.workAhead())));
        }
        XmlChunks chunks = chunksOf(part, XmlChunks.ROWS, tail -> SheetTail.scan(tail, remarks));
        return () -> {
            XmlCursor chunk = chunks.next();
            return chunk == null ? null : () -> new SheetScanner(chunk, area, strings).scan();
        };
    }

    private XmlChunks chunksOf(PackagePart part, XmlChunks.Names elements, IOConsumer<InputStream> afterList) {
        try {
            InputStream xml = archive.stream(part.getPartName().getName());
            return new XmlChunks(xml, shown, elements, resources.limits().batchBytes(), afterList);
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

    private @Nullable PackagePart partAt(PackageRelationship link) {
        try {
            return link.getTargetMode() == TargetMode.EXTERNAL
                    ? null
                    : parts.getPart(PackagingURIHelper.createPartName(link.getTargetURI()));
        } catch (InvalidFormatException failure) {
            throw Unreadable.damaged(shown, failure);
        }
    }

    private void walk(PackagePart part, PartCursor.Pass pass) {
        try (InputStream bytes = archive.stream(part.getPartName().getName())) {
            PartCursor cursor = new PartCursor(bytes);
            pass.over(cursor);
            while (cursor.nextElement() != null) {
                // Reading to the end checks the part's XML and its checksum.
            }
        } catch (IOException | XMLStreamException | IllegalArgumentException failure) {
            throw Unreadable.damaged(shown, failure);
        }
    }

    @Override
    public void close() {
        super.close();
        archive.close();
    }
}
