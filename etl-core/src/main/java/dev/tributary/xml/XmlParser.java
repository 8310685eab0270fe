package dev.tributary.xml;

import com.ctc.wstx.stax.WstxInputFactory;
import com.ctc.wstx.stax.WstxOutputFactory;
import dev.tributary.diagnostic.Position;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLInputFactory2;
import tools.jackson.databind.cfg.MapperBuilderState;
import tools.jackson.dataformat.xml.XmlFactory;
import tools.jackson.dataformat.xml.XmlMapper;

/** The one source of XML readers, for packages and for data, and the wording of their complaints. */
public final class XmlParser {
    private XmlParser() {}

    /** Jackson's module for java.time would load 200 classes at every start, and nothing here binds a date. */
    private static final class WithoutModules extends XmlMapper.Builder {
        WithoutModules(XmlFactory factory) {
            super(factory);
        }

        @Override
        public MapperBuilderState saveStateApplyModules() {
            return _saveState();
        }
    }

    /** That of a new mapper, with DTDs and external entities off. It is Woodstox whatever else is on the class path. */
    public static XMLInputFactory newFactory() {
        XMLInputFactory input = new WstxInputFactory();
        input.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        input.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        input.setProperty(XMLInputFactory.IS_COALESCING, true);
        input.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        // Data binding loses the order of mixed children, and their positions, so callers walk the mapper's reader.
        return new WithoutModules(new XmlFactory(input, new WstxOutputFactory()))
                .build()
                .tokenStreamFactory()
                .getXMLInputFactory();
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
