package dev.tributary.excel.write;

import static java.util.Objects.requireNonNullElse;

import com.ctc.wstx.stax.WstxOutputFactory;
import dev.tributary.excel.cells.Area;
import dev.tributary.excel.xlsx.XlsxWorkbook;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.codehaus.stax2.XMLStreamWriter2;

/** Goes through the XML of a sheet that exists, and knows the cell that it is in. */
final class SheetCursor {
    final XMLStreamReader2 xml;
    private int row;
    private int column;

    interface Pass {
        void over(SheetCursor sheet) throws XMLStreamException, IOException;
    }

    private SheetCursor(InputStream sheet) throws XMLStreamException {
        xml = (XMLStreamReader2) XlsxWorkbook.newXmlFactory().createXMLStreamReader(sheet);
    }

    static void walk(InputStream sheet, Pass pass) throws IOException {
        try (sheet) {
            pass.over(new SheetCursor(sheet));
        } catch (XMLStreamException | NumberFormatException | IndexOutOfBoundsException malformed) {
            throw new IOException("one of its sheets is damaged. Save it again in Excel", malformed);
        }
    }

    static XMLStreamWriter2 writerTo(OutputStream target) throws XMLStreamException {
        XMLStreamWriter2 writer = (XMLStreamWriter2) new WstxOutputFactory().createXMLStreamWriter(target, "UTF-8");
        writer.writeStartDocument("1.0", "UTF-8", true);
        return writer;
    }

    /** Moves to the next event, and returns false at the end of the document. */
    boolean next() throws XMLStreamException {
        xml.next();
        if (begins("row")) {
            row = attribute("r").isEmpty() ? row + 1 : Integer.parseInt(attribute("r"));
            column = 0;
        } else if (begins("c")) {
            String place = attribute("r");
            int letters = 0;
            for (int at = 0; at < place.length() && place.charAt(at) >= 'A' && letters <= Area.MOST_COLUMNS; at++) {
                letters = letters * 26 + (place.charAt(at) & 0x1F);
            }
            column = letters == 0 ? column + 1 : letters;
        }
        return xml.hasNext();
    }

    boolean begins(String name) {
        return xml.isStartElement() && xml.getLocalName().equals(name);
    }

    boolean ends(String name) {
        return xml.isEndElement() && xml.getLocalName().equals(name);
    }

    /** Empty if it is absent. */
    String attribute(String name) {
        return requireNonNullElse(xml.getAttributeValue(null, name), "");
    }

    int row() {
        return row;
    }

    int column() {
        return column;
    }
}
