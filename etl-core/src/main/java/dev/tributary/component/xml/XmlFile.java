package dev.tributary.component.xml;

import static java.util.Objects.requireNonNull;

import com.ctc.wstx.exc.WstxLazyException;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.plan.Glob;
import dev.tributary.spec.XmlReader;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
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
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** An XML file as a stream of events. Nothing that it refers to is ever fetched. */
final class XmlFile implements AutoCloseable {
    /** The most characters in one value. */
    static final int LONGEST_VALUE = 16 << 20;

    /** In any other encoding, the parser would quietly replace the bytes that are not valid. */
    private static final Set<String> CHECKED_BY_PARSER = Set.of("UTF-8", "US-ASCII", "ISO-8859-1");

    private static final Pattern EXTENDS_ASCII = Pattern.compile("UTF-8|US-ASCII|ISO-8859-\\d+|windows-125\\d");

    private static final Pattern ATTRIBUTE_DEFAULT = Pattern.compile("<!ATTLIST[^<>\"']*[\"']");

    final XMLStreamReader reader;
    final String shown;
    private final Glob.Match file;
    private final XMLInputFactory factory;
    private final @Nullable Charset encoding;
    private BoundedInputStream bytes;

    /** Takes charge of the stream. */
    private XmlFile(InputStream text, Glob.Match file, XMLInputFactory factory, @Nullable Charset encoding) {
        this.file = file;
        this.factory = factory;
        this.encoding = encoding;
        shown = file.shown();
        bytes = counted(text);
        try {
            reader = encoding == null
                    ? factory.createXMLStreamReader(bytes)
                    : factory.createXMLStreamReader(new InputStreamReader(bytes, encoding.newDecoder()));
        } catch (XMLStreamException malformed) {
            IOUtils.closeQuietly(bytes);
            throw failure(malformed, Position.of(shown));
        }
    }

    static XmlFile open(Glob.Match file, @Nullable Charset encoding) {
        XMLInputFactory factory = XmlReader.newFactory();
        // Text comes in pieces, and only when it is asked for, so that a huge node which no column reads takes no
        // memory.
        factory.setProperty("com.ctc.wstx.lazyParsing", true);
        factory.setProperty(XMLInputFactory.IS_COALESCING, false);
        factory.setProperty("com.ctc.wstx.minTextSegment", 4000);
        factory.setProperty("com.ctc.wstx.maxAttributeSize", LONGEST_VALUE);
        XmlFile opened = new XmlFile(bytesOf(file), file, factory, encoding);
        if (encoding != null || CHECKED_BY_PARSER.contains(opened.reader.getEncoding())) {
            return opened;
        }
        Charset declared = Charset.forName(opened.reader.getEncoding());
        opened.close();
        return new XmlFile(bytesOf(file), file, factory, declared);
    }

    private static InputStream bytesOf(Glob.Match file) {
        try {
            return Files.newInputStream(file.file());
        } catch (IOException failure) {
            throw RunFailure.cannot("read " + file.shown(), failure);
        }
    }

    private static BoundedInputStream counted(InputStream text) {
        return Uncheck.get(
                () -> BoundedInputStream.builder().setInputStream(text).get());
    }

    /** Whether it has more bytes than that, and its tags can be found among them without decoding. */
    boolean canBeCutAt(int size) {
        return file.file().toFile().length() > size
                && (encoding == null || EXTENDS_ASCII.matcher(encoding.name()).matches());
    }

    /** Gives up the events, and returns the file's bytes from the first. Closing the file closes them. */
    InputStream rewind() {
        IOUtils.closeQuietly(bytes);
        bytes = counted(bytesOf(file));
        return bytes;
    }

    /** Safe for any thread. */
    XmlFile parse(XmlPiece piece) {
        return new XmlFile(piece.text(), file, factory, encoding);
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
