package dev.tributary.component.xml.parse;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.ctc.wstx.exc.WstxLazyException;
import dev.tributary.component.source.Utf8Buffer;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.xml.XmlParser;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Objects;
import java.util.regex.Pattern;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The events that the parser gives, which has the last word on any document. */
public final class ParsedXml implements XmlEvents {
    private static final Pattern ATTRIBUTE_DEFAULT = Pattern.compile("<!ATTLIST[^<>\"']*[\"']");

    public final XMLStreamReader reader;
    private final String shown;

    /** Without an {@code encoding}, the document says which it has. */
    ParsedXml(XMLInputFactory factory, InputStream bytes, @Nullable Charset encoding, String shown) {
        this.shown = shown;
        try {
            reader = encoding == null
                    ? factory.createXMLStreamReader(bytes)
                    : factory.createXMLStreamReader(new InputStreamReader(bytes, encoding.newDecoder()));
        } catch (XMLStreamException malformed) {
            IOUtils.closeQuietly(bytes);
            throw failure(malformed, Position.of(shown));
        }
    }

    @Override
    public XmlName element() {
        return new XmlName(requireNonNullElse(reader.getPrefix(), ""), reader.getLocalName(), reader.getLocalName());
    }

    @Override
    public int attributeCount() {
        return reader.getAttributeCount();
    }

    @Override
    public XmlName attribute(int index) {
        return XmlName.ofAttribute(
                Objects.requireNonNullElse(reader.getAttributePrefix(index), ""),
                reader.getAttributeLocalName(index),
                reader.getAttributeNamespace(index));
    }

    @Override
    public void appendAttribute(int index, Utf8Buffer to) {
        to.append(reader.getAttributeValue(index));
    }

    @Override
    public int appendText(Utf8Buffer to) {
        to.append(reader.getTextCharacters(), reader.getTextStart(), reader.getTextLength());
        return reader.getTextLength();
    }

    @Override
    public int next(boolean wanted) {
        try {
            int event = reader.next();
            if (wanted && (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA)) {
                // Makes the parser read it now, where its complaint is caught.
                reader.getTextLength();
            }
            if (event == XMLStreamConstants.DTD
                    && ATTRIBUTE_DEFAULT.matcher(reader.getText()).find()) {
                throw RunFailure.data(
                        position(),
                        "the DTD gives attributes default values, and DTDs are never read. Write the values in the elements, as xmllint --dtdattr --dropdtd does.");
            }
            return event;
        } catch (XMLStreamException malformed) {
            throw failure(malformed, position());
        } catch (WstxLazyException malformed) {
            throw failure((XMLStreamException) requireNonNull(malformed.getCause()), position());
        }
    }

    @Override
    public Position position() {
        Location place = reader.getLocation();
        return new Position(shown, place.getLineNumber(), place.getColumnNumber());
    }

    private static RunFailure failure(XMLStreamException malformed, Position near) {
        Throwable cause = malformed.getCause();
        if (cause instanceof CharConversionException || cause instanceof CharacterCodingException) {
            return RunFailure.data(
                    near,
                    "from here on there are bytes that are not valid in the file's encoding. Set encoding to its real one, such as encoding=\"windows-1252\".");
        }
        if (cause instanceof IOException unreadable) {
            return RunFailure.cannot("read " + near.file(), unreadable);
        }
        String reason = XmlParser.reasonOf(malformed);

        return RunFailure.data(
                malformed.getLocation() == null ? near : XmlParser.positionOf(malformed, near.file()),
                XmlParser.isPastLimit(malformed)
                        ? "this is past a limit: " + reason + ". Check what wrote it."
                        : "this is not well-formed XML: " + reason + ". " + fixFor(reason));
    }

    private static String fixFor(String reason) {
        if (reason.contains("general entity")) {
            return "DTDs and their entities are never read; write the character itself, or its number, like &#160;.";
        }
        if (reason.contains("EOF") || reason.contains("end of input")) {
            return "The file is empty or cut short; check what wrote it.";
        }
        if (reason.contains("encoding")) {
            return "Set encoding to the file's real one, such as encoding=\"UTF-8\".";
        }
        if (reason.contains("instruction target") || reason.contains("multiple roots")) {
            return "A file holds one document, with nothing before <?xml, not even a blank line.";
        }
        if (reason.contains("in prolog")) {
            return "It does not begin like XML; check the path.";
        }
        return "Correct it; in text and attributes, & is written &amp; and < is written &lt;.";
    }
}
