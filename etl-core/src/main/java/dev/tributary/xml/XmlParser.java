package dev.tributary.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ctc.wstx.stax.WstxInputFactory;
import com.ctc.wstx.stax.WstxOutputFactory;
import dev.tributary.diagnostic.Position;
import java.io.ByteArrayInputStream;
import java.nio.charset.Charset;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;
import tools.jackson.databind.node.StringNode;
import tools.jackson.dataformat.xml.XmlFactory;
import tools.jackson.dataformat.xml.XmlMapper;

/** The one source of the mappers that read XML, and the wording of their complaints. */
public final class XmlParser {
    private XmlParser() {}

    /**
     * With DTDs and external entities off. Woodstox is named, since Jackson would take the first parser on the class path,
     * and Hadoop and some drivers bring their own.
     */
    public static XmlMapper newMapper() {
        XMLInputFactory woodstox = new WstxInputFactory();
        woodstox.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        woodstox.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // Otherwise a mistake in text is thrown unchecked, and only if the text is asked for.
        woodstox.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        return new XmlMapper(new XmlFactory(woodstox, new WstxOutputFactory()));
    }

    /** Data binding loses the order of mixed children, and their positions, so documents are walked with these. */
    public static XMLInputFactory readersOf(XmlMapper mapper) {
        return mapper.tokenStreamFactory().getXMLInputFactory();
    }

    /** Loads the classes that reading a package takes, for a thread that has time while a command starts. */
    public static void warmUp() {
        XmlMapper mapper = newMapper();
        try {
            byte[] document = "<package a='1'>text</package>".getBytes(UTF_8);
            XMLStreamReader reader = readersOf(mapper).createXMLStreamReader(new ByteArrayInputStream(document));
            while (reader.hasNext()) {
                reader.next();
            }
        } catch (XMLStreamException impossible) {
            throw new IllegalStateException(impossible);
        }
        mapper.treeToValue(StringNode.valueOf("1"), int.class);
        mapper.treeToValue(StringNode.valueOf("UTF-8"), Charset.class);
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
}
