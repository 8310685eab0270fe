package dev.tributary.excel.edit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.excel.cells.Area;
import dev.tributary.excel.parts.WorkbookParts;
import dev.tributary.excel.parts.XmlPart;
import dev.tributary.excel.xlsx.Archive;
import dev.tributary.excel.xlsx.PartCursor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Set;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamWriter2;

/** A sheet that is being replaced: how far its values went, and its settings, which outlive them. */
final class OldSheet {
    private static final String BLANK =
            "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?><worksheet xmlns=\""
                    + WorkbookParts.SHEET_NAMESPACE + "\"/>";

    /** These describe the old cells. */
    private static final Set<String> OF_CELLS = Set.of(
            "dimension",
            "sheetFormatPr",
            "cols",
            "sheetCalcPr",
            "scenarios",
            "sortState",
            "customSheetViews",
            "mergeCells",
            "hyperlinks",
            "rowBreaks",
            "pane",
            "selection",
            "filterColumn");

    /** Its XML, with no cells. */
    final XmlPart settings;

    /** The first row that is as wide as any, which a title is not. */
    int headerRow;

    int lastRow;
    int lastColumn;

    /** Whether its last row has more formulas than the one above. */
    boolean hasTotals;

    /** Whether it had text in the table of strings. Those that we write have none there. */
    boolean sharesStrings;

    OldSheet(WorkbookParts parts, String path) throws IOException {
        ByteArrayOutputStream xml = new ByteArrayOutputStream();
        if (parts.had(path)) {
            boolean isPlain = parts.isPlainSheet(path);
            PartCursor.walkSheet(parts.stream(path), sheet -> copySettings(sheet, isPlain, xml));
        }
        settings = new XmlPart(xml.size() == 0 ? BLANK.getBytes(UTF_8) : xml.toByteArray());
    }

    /** A plain sheet of our own has a true dimension, and nothing after its rows. */
    private void copySettings(PartCursor sheet, boolean isPlain, ByteArrayOutputStream target)
            throws XMLStreamException, IOException {
        XMLStreamWriter2 out = PartCursor.writerTo(target);
        while (sheet.next() && !(isPlain && sheet.begins("sheetData"))) {
            Area used = isPlain && sheet.begins("dimension") ? Area.read(sheet.attribute("ref")) : null;
            if (used != null) {
                lastRow = used.lastRow();
                lastColumn = used.lastColumn();
            }
            if (sheet.begins("sheetData")) {
                out.copyEventFromReader(sheet.xml, false);
                out.writeEndElement();
                measure(sheet);
            } else if (sheet.xml.isStartElement() && OF_CELLS.contains(sheet.xml.getLocalName())) {
                sheet.xml.skipElement();
            } else {
                out.copyEventFromReader(sheet.xml, false);
            }
            if (target.size() > Archive.LARGEST_HELD_PART) {
                throw new IOException("the settings of the sheet to replace are past their limit");
            }
        }
        out.writeEndDocument();
    }

    private void measure(PartCursor sheet) throws XMLStreamException {
        int formulas = 0;
        int formulasAbove = 0;
        while (sheet.next() && !sheet.ends("sheetData")) {
            sharesStrings |= sheet.begins("c") && sheet.attribute("t").equals("s");
            if (sheet.begins("v") || sheet.begins("is") || sheet.begins("f")) {
                if (sheet.row() != lastRow) {
                    lastRow = sheet.row();
                    formulasAbove = formulas;
                    formulas = 0;
                }
                if (sheet.column() > lastColumn) {
                    lastColumn = sheet.column();
                    headerRow = lastRow;
                }
                formulas += sheet.begins("f") ? 1 : 0;
            }
        }
        hasTotals = formulas > formulasAbove && lastRow > Resizing.FIRST_DATA_ROW;
    }

    int lastDataRow() {
        return hasTotals ? lastRow - 1 : lastRow;
    }
}
