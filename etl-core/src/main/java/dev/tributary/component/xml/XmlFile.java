package dev.tributary.component.xml;

import static java.util.Objects.requireNonNull;

import com.ctc.wstx.exc.WstxLazyException;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.Glob;
import dev.tributary.spec.XmlReader;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.Set;
import java.util.regex.Pattern;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** An XML file as a stream of events. Nothing that it refers to is ever fetched. */
final class XmlFile implements AutoCloseable {
    /** The most characters in one value. */
    static final int LONGEST_VALUE = 16 << 20;

    /** In any other encoding, the parser would quietly replace the bytes that are not valid. */
    private static final Set<String> CHECKED_BY_PARSER = Set.of("UTF-8", "US-ASCII", "ISO-8859-1");

    private static final Pattern ATTRIBUTE_DEFAULT = Pattern.compile("<!ATTLIST[^<>\"']*[\"']");

    final XMLStreamReader reader;
    final String shown;
    private final BoundedInputStream bytes;

    private XmlFile(XMLStreamReader reader, BoundedInputStream bytes, String shown) {
        this.reader = reader;
        this.bytes = bytes;
        this.shown = shown;
    }

    static XmlFile open(Glob.Match file, @Nullable Charset encoding) {
        XMLInputFactory factory = XmlReader.newFactory();
        // Text comes in pieces, and only when it is asked for, so that a huge node which no column reads takes no
        // memory.
        factory.setProperty("com.ctc.wstx.lazyParsing", true);
        factory.setProperty(XMLInputFactory.IS_COALESCING, false);
        factory.setProperty("com.ctc.wstx.minTextSegment", 4000);
        factory.setProperty("com.ctc.wstx.maxAttributeSize", LONGEST_VALUE);
        BoundedInputStream bytes = null;
        try {
            bytes = BoundedInputStream.builder()
                    .setInputStream(Files.newInputStream(file.file()))
                    .get();
            XMLStreamReader reader = encoding == null
                    ? factory.createXMLStreamReader(bytes)
                    : factory.createXMLStreamReader(new InputStreamReader(bytes, encoding.newDecoder()));
            if (encoding == null && !CHECKED_BY_PARSER.contains(reader.getEncoding())) {
                bytes.close();
                return open(file, Charset.forName(reader.getEncoding()));
            }
            return new XmlFile(reader, bytes, file.shown());
        } catch (IOException failure) {
            throw RunFailure.cannot("read " + file.shown(), failure);
        } catch (XMLStreamException malformed) {
            IOUtils.closeQuietly(bytes);
            throw failure(malformed, Position.of(file.shown()));
        }
    }

    long bytesRead() {
        return bytes.getCount();
    }

    /** The next event. Its text may be read only if it is {@code wanted}. */
    int next(boolean wanted) {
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

    /** Where the current event begins. */
    Position position() {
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
        String reason = XmlReader.reasonOf(malformed);

        return RunFailure.data(
                malformed.getLocation() == null ? near : XmlReader.positionOf(malformed, near.file()),
                "this is not well-formed XML: " + reason + ". " + fixFor(reason));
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

    @Override
    public void close() {
        IOUtils.closeQuietly(bytes);
    }
}
