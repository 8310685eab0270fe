package dev.tributary.bench.data;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rows of {@link DataFiles#SHEET_ORDERS} in the form that Excel saves: shared strings after the sheet, dates as
 * styled numbers, and some fractions with 17 digits. A library's writer would give a tidier, easier file.
 */
final class OrdersWorkbook {
    private static final String SCHEMAS = "http://schemas.openxmlformats.org/";
    private static final String MAIN = " xmlns=\"" + SCHEMAS + "spreadsheetml/2006/main\"";
    private static final String RELATIONS = SCHEMAS + "officeDocument/2006/relationships";
    private static final long DAY_ZERO = LocalDate.of(1899, 12, 30).toEpochDay();
    private static final String CONTENT_TYPES =
            """
            <Types xmlns="%1$spackage/2006/content-types">\
            <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>\
            <Default Extension="xml" ContentType="application/xml"/>\
            <Override PartName="/xl/workbook.xml" ContentType="%2$s.sheet.main+xml"/>\
            <Override PartName="/xl/worksheets/sheet1.xml" ContentType="%2$s.worksheet+xml"/>\
            <Override PartName="/xl/styles.xml" ContentType="%2$s.styles+xml"/>\
            <Override PartName="/xl/sharedStrings.xml" ContentType="%2$s.sharedStrings+xml"/>\
            </Types>""".formatted(SCHEMAS, "application/vnd.openxmlformats-officedocument.spreadsheetml");
    private static final String STYLES = """
            <fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>\
            <fills count="2"><fill><patternFill patternType="none"/></fill>\
            <fill><patternFill patternType="gray125"/></fill></fills>\
            <borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>\
            <cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>\
            <cellXfs count="3"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>\
            <xf numFmtId="14" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>\
            <xf numFmtId="4" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/></cellXfs>""";

    private OrdersWorkbook() {}

    static void write(Path file, Scale scale) throws IOException {
        // The zip stream of the JDK puts sizes after each part, but Excel puts them before, as this does.
        Files.deleteIfExists(file);
        try (FileSystem zip = FileSystems.newFileSystem(file, Map.of("create", "true"))) {
            writePart(zip, "[Content_Types].xml", CONTENT_TYPES);
            writeRelations(zip, "_rels/.rels", relation(1, "officeDocument", "xl/workbook"));
            writePart(
                    zip,
                    "xl/workbook.xml",
                    "<workbook" + MAIN + " xmlns:r=\"" + RELATIONS + "\">"
                            + "<sheets><sheet name=\"Orders\" sheetId=\"1\" r:id=\"rId1\"/></sheets></workbook>");
            writeRelations(
                    zip,
                    "xl/_rels/workbook.xml.rels",
                    relation(1, "worksheet", "worksheets/sheet1")
                            + relation(2, "styles", "styles")
                            + relation(3, "sharedStrings", "sharedStrings"));
            Map<String, Integer> strings = new LinkedHashMap<>();
            try (Writer out = openPart(zip, "xl/worksheets/sheet1.xml")) {
                writeSheet(out, DataFiles.SHEET_ORDERS.rows(scale).toList(), strings);
            }
            writePart(zip, "xl/styles.xml", "<styleSheet" + MAIN + ">" + STYLES + "</styleSheet>");
            try (Writer out = openPart(zip, "xl/sharedStrings.xml")) {
                out.write("<sst" + MAIN + " uniqueCount=\"" + strings.size() + "\">");
                for (String text : strings.keySet()) {
                    String space = text.endsWith(" ") || text.contains("\n") ? " xml:space=\"preserve\"" : "";
                    out.write("<si><t" + space + ">" + OrderDocuments.escapeXml(text) + "</t></si>");
                }
                out.write("</sst>");
            }
        }
    }

    private static void writeSheet(Writer out, List<List<@Nullable String>> rows, Map<String, Integer> strings)
            throws IOException {
        List<OrderField> columns = List.of(OrderField.values());
        out.write("<worksheet" + MAIN + "><dimension ref=\"A1:H" + (rows.size() + 1) + "\"/><sheetData>");
        for (int number = 1; number <= rows.size() + 1; number++) {
            out.write("<row r=\"" + number + "\" spans=\"1:8\">");
            for (int index = 0; index < columns.size(); index++) {
                OrderField column = columns.get(index);
                String text =
                        number == 1 ? column.header() : rows.get(number - 2).get(index);
                if (text != null) {
                    Object value = number == 1 ? text : column.parse(text);
                    out.write("<c r=\"" + (char) ('A' + index) + number + "\"" + cell(value, strings) + "</v></c>");
                }
            }
            out.write("</row>");
        }
        out.write("</sheetData></worksheet>");
    }

    private static String cell(Object value, Map<String, Integer> strings) {
        if (value instanceof String text) {
            return " t=\"s\"><v>" + strings.computeIfAbsent(text, unused -> strings.size());
        }
        if (value instanceof LocalDate date) {
            return " s=\"1\"><v>" + (date.toEpochDay() - DAY_ZERO);
        }
        if (value instanceof BigDecimal exact) {
            boolean inFull = exact.unscaledValue().intValue() % 7 == 0;
            BigDecimal saved = inFull ? new BigDecimal(exact.doubleValue(), new MathContext(17)) : exact;
            return " s=\"2\"><v>" + saved.stripTrailingZeros().toPlainString();
        }
        return "><v>" + value;
    }

    private static String relation(int id, String type, String part) {
        return "<Relationship Id=\"rId%s\" Type=\"%s/%s\" Target=\"%s.xml\"/>".formatted(id, RELATIONS, type, part);
    }

    private static void writeRelations(FileSystem zip, String name, String relations) throws IOException {
        writePart(
                zip,
                name,
                "<Relationships xmlns=\"" + SCHEMAS + "package/2006/relationships\">" + relations + "</Relationships>");
    }

    private static void writePart(FileSystem zip, String name, String xml) throws IOException {
        try (Writer out = openPart(zip, name)) {
            out.write(xml);
        }
    }

    private static Writer openPart(FileSystem zip, String name) throws IOException {
        Path part = zip.getPath("/" + name);
        Files.createDirectories(requireNonNull(part.getParent()));
        Writer out = Files.newBufferedWriter(part);
        out.write(OrderDocuments.XML_DECLARATION);
        return out;
    }
}
