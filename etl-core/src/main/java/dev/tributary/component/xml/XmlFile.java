package dev.tributary.component.xml;

import dev.tributary.component.source.Glob;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.spec.XmlReader;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UnsupportedEncodingException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.regex.Pattern;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** An XML file as a stream of events. Nothing that it refers to is ever fetched. */
final class XmlFile implements AutoCloseable {
    /** The most characters in one value. */
    static final int LONGEST_VALUE = 16 << 20;

    private static final Pattern ATTRIBUTE_DEFAULT = Pattern.compile("<!ATTLIST[^<>\"']*[\"']");

    final XMLStreamReader reader;
    final String shown;
    private final InputStream bytes;

    private XmlFile(XMLStreamReader reader, InputStream bytes, String shown) {
        this.reader = reader;
        this.bytes = bytes;
        this.shown = shown;
    }

    static XmlFile open(Glob.Match file, @Nullable Charset encoding) {
        XMLInputFactory factory = XmlReader.newFactory();
        // Text comes in pieces, so that a huge node which no column reads takes no memory.
        factory.setProperty(XMLInputFactory.IS_COALESCING, false);
        factory.setProperty("com.ctc.wstx.minTextSegment", 4000);
        factory.setProperty("com.ctc.wstx.maxAttributeSize", LONGEST_VALUE);
        InputStream bytes = null;
        try {
            bytes = Files.newInputStream(file.file());
            XMLStreamReader reader = encoding == null
                    ? factory.createXMLStreamReader(bytes)
                    : factory.createXMLStreamReader(new InputStreamReader(bytes, encoding.newDecoder()));
            return new XmlFile(reader, bytes, file.shown());
        } catch (IOException failure) {
            throw RunFailure.cannot("read " + file.shown(), failure);
        } catch (XMLStreamException malformed) {
            IOUtils.closeQuietly(bytes);
            throw failure(malformed, Position.of(file.shown()));
        }
    }

    int next() {
        try {
            int event = reader.next();
            if (event == XMLStreamConstants.DTD
                    && ATTRIBUTE_DEFAULT.matcher(reader.getText()).find()) {
                throw RunFailure.data(
                        position(),
                        "the DTD gives attributes default values, and DTDs are never read. Write the values in the elements, as xmllint --dtdattr --dropdtd does.");
            }
            return event;
        } catch (XMLStreamException malformed) {
            throw failure(malformed, position());
        }
    }

    /** Where the current event begins. */
    Position position() {
        Location place = reader.getLocation();
        return new Position(shown, place.getLineNumber(), place.getColumnNumber());
    }

    private static RunFailure failure(XMLStreamException malformed, Position near) {
        Throwable cause = malformed.getCause();
        if (cause instanceof CharConversionException
                || cause instanceof CharacterCodingException
                || cause instanceof UnsupportedEncodingException) {
            return RunFailure.data(
                    near,
                    "from here on there are bytes that are not valid in the file's encoding. Set encoding to its real one, such as encoding=\"windows-1252\".");
        }
        if (cause instanceof IOException unreadable) {
            return RunFailure.cannot("read " + near.file(), unreadable);
        }
        String reason = XmlReader.reasonOf(malformed);
        String fix = reason.contains("general entity")
                ? "DTDs and their entities are never read; write the character itself, or its number, like &#160;."
                : reason.contains("EOF") || reason.contains("end of input")
                        ? "The file is empty or cut short; check what wrote it."
                        : "Correct it; in text and attributes, & is written &amp; and < is written &lt;.";
        return RunFailure.data(
                malformed.getLocation() == null ? near : XmlReader.positionOf(malformed, near.file()),
                "this is not well-formed XML: " + reason + ". " + fix);
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(bytes);
    }
}
