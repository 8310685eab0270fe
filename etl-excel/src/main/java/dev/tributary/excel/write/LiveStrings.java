package dev.tributary.excel.write;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.BitSet;
import java.util.Objects;
import javax.xml.namespace.QName;
import javax.xml.stream.XMLEventFactory;
import javax.xml.stream.XMLEventReader;
import javax.xml.stream.XMLEventWriter;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.events.XMLEvent;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.poi.util.XMLHelper;

/**
 * The entries of a workbook's table of strings that its remaining sheets use. The others are the text of replaced sheets,
 * which whoever gets the file could read. They are emptied and not removed, so that no sheet has to be renumbered.
 */
final class LiveStrings {
    /** Keeps a damaged index from taking the heap. */
    private static final int MOST_STRINGS = 1 << 27;

    private final BitSet live = new BitSet();
    private final XMLEventFactory events = XMLHelper.newXMLEventFactory();

    void addThoseOf(InputStream xml) throws IOException {
        SheetCursor.walk(xml, sheet -> {
            for (boolean isShared = false; sheet.next(); ) {
                if (sheet.begins("c")) {
                    isShared = sheet.attribute("t").equals("s");
                } else if (isShared && sheet.begins("v")) {
                    add(sheet.xml.getElementText().strip());
                }
            }
        });
    }

    private void add(String index) {
        if (!index.isEmpty()) {
            live.set(Objects.checkIndex(Integer.parseInt(index), MOST_STRINGS));
        }
    }

    void copyTable(InputStream old, OutputStream target) throws IOException {
        try (old) {
            XMLEventReader from = XMLHelper.newXMLInputFactory().createXMLEventReader(old);
            XMLEventWriter to =
                    XMLHelper.newXMLOutputFactory().createXMLEventWriter(CloseShieldOutputStream.wrap(target), "UTF-8");
            boolean isDead = false;
            for (int index = 0; from.hasNext(); ) {
                XMLEvent event = from.nextEvent();
                isDead &= !(event.isEndElement()
                        && event.asEndElement().getName().getLocalPart().equals("si"));
                if (!event.isStartDocument() && !isDead) {
                    to.add(event);
                }
                if (event.isStartElement()
                        && event.asStartElement().getName().getLocalPart().equals("si")) {
                    isDead = !live.get(index++);
                    if (isDead) {
                        addEmptyText(event.asStartElement().getName(), to);
                    }
                }
            }
            to.close();
        } catch (XMLStreamException malformed) {
            throw new IOException("its table of strings is damaged. Save it again in Excel", malformed);
        }
    }

    private void addEmptyText(QName entry, XMLEventWriter to) throws XMLStreamException {
        to.add(events.createStartElement(entry.getPrefix(), entry.getNamespaceURI(), "t"));
        to.add(events.createEndElement(entry.getPrefix(), entry.getNamespaceURI(), "t"));
    }
}
