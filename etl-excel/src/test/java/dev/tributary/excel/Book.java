package dev.tributary.excel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.poi.ss.usermodel.Workbook;

/** A workbook of one sheet, named Data, whose XML a test spells out. */
public final class Book {
    static final String MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
    static final String LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    static final String SHEET = "xl/sheet.xml";

    private final Map<String, String> parts = new LinkedHashMap<>();
    private Charset charset = UTF_8;

    public Book(String rows) {
        String types = "application/vnd.openxmlformats-officedocument.spreadsheetml.";
        parts.put(
                "[Content_Types].xml",
                "<Types xmlns='http://schemas.openxmlformats.org/package/2006/content-types'>"
                        + "<Default Extension='rels' ContentType='application/vnd.openxmlformats-package.relationships+xml'/>"
                        + "<Default Extension='xml' ContentType='application/xml'/>"
                        + "<Override PartName='/xl/workbook.xml' ContentType='" + types + "sheet.main+xml'/></Types>");
        parts.put("_rels/.rels", links("officeDocument", "xl/workbook.xml"));
        parts.put(
                "xl/_rels/workbook.xml.rels",
                links("worksheet", "sheet.xml", "styles", "styles.xml", "sharedStrings", "/xl/strings.xml"));
        parts.put(
                "xl/workbook.xml",
                "<workbook xmlns='" + MAIN + "' xmlns:r='" + LINKS + "'><workbookPr/>"
                        + "<sheets><sheet name='Data' sheetId='1' r:id='worksheet'/></sheets></workbook>");
        parts.put(SHEET, "<worksheet xmlns='" + MAIN + "'><sheetData>" + rows + "</sheetData></worksheet>");
        strings("").formats();
    }

    /** Rows of cells between commas: a number, empty, the XML of a cell, or else inline text. */
    public static Book of(String... rows) {
        return new Book(Stream.of(rows)
                .map(row -> Stream.of(row.split(",", -1)).map(Book::cell).collect(joining("", "<row>", "</row>")))
                .collect(joining()));
    }

    private static String cell(String text) {
        if (text.isEmpty() || text.startsWith("<")) {
            return text.isEmpty() ? "<c/>" : text;
        }
        return text.matches("-?[\\d.]+(E-?\\d+)?")
                ? "<c><v>" + text + "</v></c>"
                : "<c t='inlineStr'><is><t>" + text + "</t></is></c>";
    }

    static byte[] bytesOf(Workbook workbook) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (workbook) {
            workbook.write(bytes);
        }
        return bytes.toByteArray();
    }

    public Book strings(String items) {
        parts.put("xl/strings.xml", "<sst xmlns='" + MAIN + "'>" + items + "</sst>");
        return this;
    }

    /** Style 0 is General, and the others have these codes. */
    public Book formats(String... codes) {
        StringBuilder formats = new StringBuilder();
        StringBuilder styles = new StringBuilder("<xf numFmtId='0'/>");
        for (int index = 0; index < codes.length; index++) {
            boolean isId = codes[index].matches("[1-9]\\d");
            formats.append("<numFmt numFmtId='" + (200 + index) + "' formatCode='" + codes[index] + "'/>");
            styles.append("<xf numFmtId='" + (isId ? codes[index] : 200 + index) + "'/>");
        }
        parts.put(
                "xl/styles.xml",
                "<styleSheet xmlns='" + MAIN + "'><numFmts>" + formats + "</numFmts><cellXfs>" + styles
                        + "</cellXfs></styleSheet>");
        return this;
    }

    public Book replacing(String pattern, String replacement) {
        parts.replaceAll((name, xml) -> xml.replaceAll(pattern, replacement));
        return this;
    }

    /** Offers each style, font and format twice, as Hancom Office does. The first of the two is General. */
    Book withAlternatives() {
        return replacing(
                "<(xf|numFmt) [^>]*/>|<font>.*?</font>",
                "<mc:AlternateContent xmlns:mc='http://schemas.openxmlformats.org/markup-compatibility/2006'><mc:Choice Requires='hs'><xf numFmtId='0'/></mc:Choice><mc:Fallback>$0</mc:Fallback></mc:AlternateContent>");
    }

    Book withSheetIn(Charset encoding) {
        charset = encoding;
        return this;
    }

    public byte[] bytes() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                ZipEntry entry = new ZipEntry(part.getKey());
                entry.setTimeLocal(LocalDateTime.of(2024, 1, 31, 0, 0));
                zip.putNextEntry(entry);
                zip.write(part.getValue().getBytes(part.getKey().equals(SHEET) ? charset : UTF_8));
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return bytes.toByteArray();
    }

    private static String links(String... kindsAndTargets) {
        StringBuilder xml = new StringBuilder(
                "<Relationships xmlns='http://schemas.openxmlformats.org/package/2006/relationships'>");
        for (int at = 0; at < kindsAndTargets.length; at += 2) {
            xml.append("<Relationship Id='%s' Type='%s/%1$s' Target='%s'/>"
                    .formatted(kindsAndTargets[at], LINKS, kindsAndTargets[at + 1]));
        }
        return xml + "</Relationships>";
    }
}
