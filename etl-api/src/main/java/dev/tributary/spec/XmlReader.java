package dev.tributary.spec;

import com.ctc.wstx.stax.WstxInputFactory;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.Problems;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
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

/** Reads XML into elements with their positions. */
public final class XmlReader {
    private static final int LARGEST = 4 << 20;
    private static final int MOST_ELEMENTS = 50_000;
    private static final int DEEPEST = 64;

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

    /** Whether the XML may be well-formed, but is deeper or has longer attributes than the parser takes. */
    public static boolean isPastLimit(XMLStreamException refusal) {
        return reasonOf(refusal).startsWith("Maximum ");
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
            if (!wanted.test(root)) {
                root = outline(root, reader, shown);
            } else if (Files.size(file) > LARGEST) {
                throw RunFailure.data(
                        Position.of(shown),
                        "this file is larger than the limit of 4 MB. Keep data and long SQL in files of their own.");
            } else {
                root = new Tree(reader, shown).complete(root, 1);
            }
            while (reader.hasNext()) {
                reader.next();
            }
            return root;
        } catch (XMLStreamException malformed) {
            problems.error(
                    positionOf(malformed, shown),
                    isPastLimit(malformed)
                            ? "this is past a limit: " + reasonOf(malformed) + ". Shorten or flatten it."
                            // What follows a bare & may be the rest of a password.
                            : "this is not well-formed XML: "
                                    + reasonOf(malformed).replaceFirst("entity [\"'].*", "entity")
                                    + ". Correct it; in text and attributes, & is written &amp; and < is written &lt;.");
        } catch (RunFailure pastLimit) {
            problems.error(pastLimit.position(), pastLimit.reason());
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

    private static final class Tree {
        private final XMLStreamReader reader;
        private final String shown;
        private int elements;

        Tree(XMLStreamReader reader, String shown) {
            this.reader = reader;
            this.shown = shown;
        }

        XmlElement complete(XmlElement start, int depth) throws XMLStreamException {
            if (depth > DEEPEST) {
                throw RunFailure.data(
                        start.position(),
                        "elements nest deeper here than the limit of " + DEEPEST
                                + ". Move some into a package of their own.");
            }
            if (++elements > MOST_ELEMENTS) {
                throw RunFailure.data(
                        start.position(),
                        "this file has more than the limit of " + Wording.count(MOST_ELEMENTS, "element")
                                + ". Split it.");
            }
            List<XmlElement> children = new ArrayList<>();
            StringBuilder text = new StringBuilder();
            while (reader.next() != XMLStreamConstants.END_ELEMENT) {
                if (reader.isStartElement()) {
                    children.add(complete(start(reader, shown), depth + 1));
                } else if (reader.isCharacters() || reader.getEventType() == XMLStreamConstants.CDATA) {
                    text.append(reader.getText());
                }
            }
            return new XmlElement(
                    start.name(), start.namespace(), start.position(), start.attributes(), children, text.toString());
        }
    }
}
