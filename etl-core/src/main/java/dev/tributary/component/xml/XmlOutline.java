package dev.tributary.component.xml;

import dev.tributary.component.xml.parse.ParsedXml;
import dev.tributary.component.xml.parse.XmlFile;
import dev.tributary.storage.StoredFile;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.xml.stream.XMLStreamConstants;
import org.jspecify.annotations.Nullable;

/** Walks files whose shape is not known yet. */
public final class XmlOutline {
    /** Told of what one element holds. */
    public interface Visitor {
        /** Returns the visitor of a child. Names are those by which paths know them. */
        Visitor child(String name, Map<String, String> attributes);

        /** {@code hasText} is about the element's own text, other than space. */
        void end(boolean hasText, boolean hasChildren);
    }

    private XmlOutline() {}

    /** The file's root is a child of {@code document}. */
    public static void walk(StoredFile stored, @Nullable Charset encoding, Visitor document) {
        try (XmlFile file = new XmlFile(stored, encoding, XmlFile.newFactory())) {
            walk(file.events, document);
        }
    }

    private static void walk(ParsedXml xml, Visitor visitor) {
        boolean hasText = false;
        boolean hasChildren = false;
        for (int event = xml.next(true);
                event != XMLStreamConstants.END_ELEMENT && event != XMLStreamConstants.END_DOCUMENT;
                event = xml.next(true)) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                hasChildren = true;
                Map<String, String> attributes = new LinkedHashMap<>();
                for (int index = 0; index < xml.attributeCount(); index++) {
                    attributes.put(xml.attribute(index).inPaths(), xml.attributeValue(index));
                }
                walk(xml, visitor.child(xml.element().local(), attributes));
            } else if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
                hasText |= !xml.reader.isWhiteSpace();
            }
        }
        visitor.end(hasText, hasChildren);
    }
}
