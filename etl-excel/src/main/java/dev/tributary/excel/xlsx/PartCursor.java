package dev.tributary.excel.xlsx;

import static java.util.Objects.requireNonNullElse;

import com.ctc.wstx.stax.WstxInputFactory;
import com.ctc.wstx.stax.WstxOutputFactory;
import dev.tributary.excel.cells.Area;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.lang3.StringUtils;
import org.codehaus.stax2.XMLInputFactory2;
import org.codehaus.stax2.XMLStreamReader2;
import org.codehaus.stax2.XMLStreamWriter2;
import org.jspecify.annotations.Nullable;

/** Streams the XML of a part through Woodstox. In a sheet, it knows the cell that it is in. */
public final class PartCursor {
    public final XMLStreamReader2 xml;
    private final List<String> open = new ArrayList<>(List.of(""));
    private int row;
    private int column;

    public interface Pass {
        void over(PartCursor part) throws XMLStreamException, IOException;
    }

    PartCursor(InputStream part) throws XMLStreamException {
        XMLInputFactory factory = new WstxInputFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory.IS_COALESCING, true);
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        xml = (XMLStreamReader2) factory.createXMLStreamReader(part);
    }

    public static void walkSheet(InputStream sheet, Pass pass) throws IOException {
        walk(sheet, "one of its sheets", pass);
    }

    /** {@code what} is the part, as the workbook's user knows it. */
    public static void walk(InputStream part, String what, Pass pass) throws IOException {
        try (part) {
            pass.over(new PartCursor(part));
        } catch (XMLStreamException | IllegalArgumentException | IndexOutOfBoundsException malformed) {
            throw new IOException(what + " is damaged. Save it again in Excel", malformed);
        }
    }

    public static XMLStreamWriter2 writerTo(OutputStream target) throws XMLStreamException {
        XMLStreamWriter2 writer = (XMLStreamWriter2) new WstxOutputFactory().createXMLStreamWriter(target, "UTF-8");
        writer.writeStartDocument("1.0", "UTF-8", true);
        return writer;
    }

    /** Moves to the next event, and returns false at the end of the document. */
    public boolean next() throws XMLStreamException {
        xml.next();
        if (begins("row")) {
            row = number("r", row + 1);
            column = 0;
        } else if (begins("c")) {
            String letters = StringUtils.stripEnd(attribute("r"), "0123456789");
            column = letters.isEmpty() ? column + 1 : Area.columnOf(letters);
        }
        return xml.hasNext();
    }

    /** Moves to the next start tag, and returns {@code parent/name}; null at the end. The root's parent is empty. */
    @Nullable
    String nextElement() throws XMLStreamException {
        while (xml.hasNext()) {
            if (xml.next() == XMLStreamReader2.START_ELEMENT) {
                open.subList(xml.getDepth(), open.size()).clear();
                open.add(xml.getLocalName());
                return open.get(xml.getDepth() - 1) + "/" + xml.getLocalName();
            }
        }
        return null;
    }

    public boolean begins(String name) {
        return xml.isStartElement() && xml.getLocalName().equals(name);
    }

    public boolean ends(String name) {
        return xml.isEndElement() && xml.getLocalName().equals(name);
    }

    /** Empty if it is absent. */
    public String attribute(String name) {
        return requireNonNullElse(xml.getAttributeValue(null, name), "");
    }

    int number(String name, int absent) {
        String text = attribute(name).strip();
        return text.isEmpty() ? absent : Integer.parseInt(text);
    }

    public int row() {
        return row;
    }

    public int column() {
        return column;
    }
}
