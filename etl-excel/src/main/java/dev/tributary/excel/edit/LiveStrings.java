package dev.tributary.excel.edit;

import dev.tributary.excel.xlsx.PartCursor;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.BitSet;
import java.util.Objects;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamWriter2;

/**
 * The entries of a workbook's table of strings that its remaining sheets use. The others are the text of replaced sheets,
 * which whoever gets the file could read. They are emptied and not removed, so that no sheet has to be renumbered.
 */
public final class LiveStrings {
    /** Keeps a damaged index from taking the heap. */
    private static final int MOST_STRINGS = 1 << 27;

    private final BitSet live = new BitSet();

    void addThoseOf(PartCursor sheet) throws XMLStreamException {
        for (boolean isShared = false; sheet.next(); ) {
            isShared = sheet.begins("c") ? sheet.attribute("t").equals("s") : isShared;
            String index =
                    isShared && sheet.begins("v") ? sheet.xml.getElementText().strip() : "";
            if (!index.isEmpty()) {
                live.set(Objects.checkIndex(Integer.parseInt(index), MOST_STRINGS));
            }
        }
    }

    void copyTable(InputStream old, OutputStream target) throws IOException {
        PartCursor.walk(old, "its table of strings", table -> {
            XMLStreamWriter2 out = PartCursor.writerTo(target);
            for (int index = 0; table.next(); ) {
                out.copyEventFromReader(table.xml, false);
                if (table.begins("si") && !live.get(index++)) {
                    out.writeEmptyElement(table.xml.getPrefix(), "t", table.xml.getNamespaceURI());
                    out.writeEndElement();
                    table.xml.skipElement();
                }
            }
            out.flush();
        });
    }
}
