package dev.tributary.spec;

import com.ctc.wstx.stax.WstxInputFactory;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.Problems;
import dev.tributary.diagnostic.RunFailure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import javax.xml.XMLConstants;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;
import org.jspecify.annotations.Nullable;

/** Reads XML into elements with their positions.  */
public final class XmlReader {
    private final XMLInputFactory factory = newFactory();

    /** With DTDs and external entities off. It is Woodstox whatever else is on the class path. */
    public static XMLInputFactory newFactory() {
        XMLInputFactory factory = new WstxInputFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory.IS_COALESCING, true);
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        return factory;
    }

    /** The place and the first line of a parser's complaint. */
    public static Position positionOf(XMLStreamException malformed, String shown) {
        Location place = malformed.getLocation();
        return place == null ? Position.of(shown) : new Position(shown, place.getLineNumber(), place.getColumnNumber());
    }

    public static String reasonOf(XMLStreamException malformed) {
        return String.valueOf(malformed.getMessage())
                .lines()
                .findFirst()
                .orElse("")
                .replaceFirst("\\.? *$", "");
    }

    /**
     * The root, or null after reporting why the file cannot be read. A root that is not {@code wanted} is given with only
     * one bare child of each name, since it may be a large data file.
     */
    public @Nullable XmlElement read(Path file, String shown, Predicate<XmlElement> wanted, Problems problems) {
        try (InputStream bytes = Files.newInputStream(file)) {
            XMLStreamReader reader = factory.createXMLStreamReader(bytes);
            while (reader.next() != XMLStreamConstants.START_ELEMENT) {
                // The prolog says nothing that we need.
            }
            XmlElement root = start(reader, shown);
            root = wanted.test(root) ? complete(root, reader, shown) : outline(root, reader, shown);
            while (reader.hasNext()) {
                reader.next();
            }
            return root;
        } catch (XMLStreamException malformed) {
            problems.error(
                    positionOf(malformed, shown),
                    // What follows a bare & may be the rest of a password.
                    "this is not well-formed XML: " + reasonOf(malformed).replaceFirst("entity [\"'].*", "entity")
                            + ". Correct it; in text and attributes, & is written &amp; and < is written &lt;.");
        } catch (IOException failure) {
            problems.error(
                    Position.of(shown), RunFailure.cannot("read it", failure).reason());
        }
        return null;
    }

    private static XmlElement start(XMLStreamReader reader, String shown) {
        Map<String, String> attributes = new LinkedHashMap<>();
        for (int index = 0; index < reader.getAttributeCount(); index++) {
            if (!XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI.equals(reader.getAttributeNamespace(index))) {
                String prefix = Objects.requireNonNullElse(reader.getAttributePrefix(index), "");
                String name = (prefix.isEmpty() ? "" : prefix + ":") + reader.getAttributeLocalName(index);
                attributes.put(name, reader.getAttributeValue(index));
            }
        }
        Location place = reader.getLocation();
        return new XmlElement(
                reader.getLocalName(),
                Objects.requireNonNullElse(reader.getNamespaceURI(), ""),
                new Position(shown, place.getLineNumber(), place.getColumnNumber()),
                attributes,
                List.of(),
                "");
    }

    private static XmlElement outline(XmlElement root, XMLStreamReader reader, String shown) throws XMLStreamException {
        Map<String, XmlElement> children = new LinkedHashMap<>();
        for (int depth = 1; depth > 0; ) {
            reader.next();
            depth += reader.isStartElement() ? 1 : reader.isEndElement() ? -1 : 0;
            if (depth == 2 && reader.isStartElement()) {
                children.computeIfAbsent(reader.getLocalName(), name -> start(reader, shown));
            }
        }
        return new XmlElement(
                root.name(), root.namespace(), root.position(), root.attributes(), List.copyOf(children.values()), "");
    }

    private static XmlElement complete(XmlElement start, XMLStreamReader reader, String shown)
            throws XMLStreamException {
        List<XmlElement> children = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        while (reader.next() != XMLStreamConstants.END_ELEMENT) {
            if (reader.isStartElement()) {
                children.add(complete(start(reader, shown), reader, shown));
            } else if (reader.isCharacters() || reader.getEventType() == XMLStreamConstants.CDATA) {
                text.append(reader.getText());
            }
        }
        return new XmlElement(
                start.name(), start.namespace(), start.position(), start.attributes(), children, text.toString());
    }
}
