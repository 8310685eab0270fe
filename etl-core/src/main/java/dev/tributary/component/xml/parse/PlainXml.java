package dev.tributary.component.xml.parse;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static javax.xml.stream.XMLStreamConstants.CDATA;
import static javax.xml.stream.XMLStreamConstants.CHARACTERS;
import static javax.xml.stream.XMLStreamConstants.COMMENT;
import static javax.xml.stream.XMLStreamConstants.END_DOCUMENT;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import dev.tributary.component.source.Utf8Buffer;
import dev.tributary.component.source.XmlEntities;
import dev.tributary.data.Words;
import dev.tributary.diagnostic.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.XMLConstants;
import org.jspecify.annotations.Nullable;

/**
 * Reads the usual XML 1.0 straight from UTF-8. It is here because a job on a large file takes a quarter less processor
 * time with it than with the parser alone, which decodes every byte to UTF-16 for us to encode it again.
 *
 * <p>It never judges: at anything that is wrong or rare, such as a name beyond ASCII, it throws {@link Unusual}, and the
 * parser reads the piece instead. A test holds the two together, so nothing is lost but speed if this class goes.
 */
public final class PlainXml implements XmlEvents {
    private static final int DEEPEST = 200;
    private static final int MOST_ATTRIBUTES = 200;
    private static final byte[] CDATA_START = "<![CDATA[".getBytes(US_ASCII);
    private static final byte[] COMMENT_START = "<!--".getBytes(US_ASCII);

    private static final int LONGEST_ENTITY = "&#x0010FFFF;".length();
    private static final long OPENERS = Words.repeat((byte) '<');
    private static final long AMPERSANDS = Words.repeat((byte) '&');
    private static final long SPACES = Words.repeat((byte) ' ');

    /** Zeros follow the document. XML allows none, so every loop ends there. */
    private final byte[] bytes;

    private final String shown;
    private final Spelling[] open = new Spelling[DEEPEST + 1];
    private final XmlName[] attributes = new XmlName[MOST_ATTRIBUTES];
    private final Stretch[] values = new Stretch[MOST_ATTRIBUTES];
    private final Stretch content = new Stretch();
    private final Map<String, Spelling> known = new HashMap<>();
    private final List<Binding> bindings = new ArrayList<>(List.of(new Binding("xml", XMLConstants.XML_NS_URI, 0)));
    private @Nullable Spelling last;
    private int at;
    private int line = 1;

    /** Where the line would begin if each UTF-16 unit of it so far were a byte. */
    private int lineStart;

    private int attributeCount;
    private int depth;
    private int elementDepth;
    private boolean isEmptyTag;
    private int tagLine;
    private int tagColumn;

    public static final class Unusual extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unusual() {
            super(null, null, false, false);
        }
    }

    private static final class Stretch {
        int from;
        int to;
        boolean isLiteral;
        boolean hasEntities = true;
    }

    /** A name, and a place where it stands. */
    private static final class Spelling {
        final XmlName name;
        /** Whether it has nothing to do with namespaces. */
        final boolean isPlain;

        final int start;
        final int length;
        /** The names that have come next, the latest first. Rows repeat their names, so one of these is usually right. */
        final @Nullable Spelling[] followers = new Spelling[4];

        Spelling(String whole, int start) {
            int colon = whole.indexOf(':');
            String local = whole.substring(colon + 1);
            require(beginsName(whole) && beginsName(local) && local.indexOf(':') < 0);
            name = new XmlName(whole.substring(0, Math.max(0, colon)), local, local);
            isPlain = colon < 0 && !whole.equals("xmlns");
            this.start = start;
            length = whole.length();
        }
    }

    private record Binding(String prefix, String namespace, int depth) {}

    /** {@code bytes} must be padded with zeros. What stands before the {@code root} is the parser's to check. */
    public PlainXml(byte[] bytes, int root, String shown) {
        this.bytes = bytes;
        this.shown = shown;
        while (at < root) {
            pass(bytes[at]);
        }
    }

    private static void require(boolean isUsual) {
        if (!isUsual) {
            throw new Unusual();
        }
    }

    @Override
    public int next(boolean wanted) {
        if (isEmptyTag) {
            isEmptyTag = false;
            return leave();
        }
        if (depth == 0 && elementDepth > 0) {
            require(at == bytes.length - Words.PADDING);
            return END_DOCUMENT;
        }
        if (bytes[at] != '<') {
            content.from = at;
            content.isLiteral = skipText();
            if (wanted) {
                content.to = at;
                content.hasEntities = true;
                return CHARACTERS;
            }
        }
        tagLine = line;
        tagColumn = at - lineStart + 1;
        byte kind = bytes[at + 1];
        return kind == '/' ? readEndTag() : kind == '!' ? readSection() : readStartTag();
    }

    private int readStartTag() {
        at++;
        Spelling name = readName();
        require(depth < DEEPEST);
        open[++depth] = name;
        elementDepth = depth;
        attributeCount = 0;
        if (bytes[at] != '>') {
            readAttributes();
        }
        at++;
        if (!name.isPlain) {
            namespaceOf(name.name);
        }
        return START_ELEMENT;
    }

    private void readAttributes() {
        boolean arePlain = true;
        while (skipSpace() && bytes[at] != '>' && bytes[at] != '/') {
            Spelling name = readName();
            arePlain &= name.isPlain;
            readValue(add(name.name));
        }
        isEmptyTag = bytes[at] == '/';
        at += isEmptyTag ? 1 : 0;
        require(bytes[at] == '>');
        if (!arePlain) {
            resolveAttributes();
        }
    }

    /** Two attributes with one local name may or may not be the same. */
    private Stretch add(XmlName name) {
        require(attributeCount < MOST_ATTRIBUTES);
        for (int index = 0; index < attributeCount; index++) {
            require(attributes[index].local().hashCode() != name.local().hashCode());
        }
        attributes[attributeCount] = name;
        if (values[attributeCount] == null) {
            values[attributeCount] = new Stretch();
        }
        return values[attributeCount++];
    }

    private void readValue(Stretch value) {
        byte quote = bytes[at + 1];
        require(bytes[at] == '=' && (quote == '"' || quote == '\''));
        at += 2;
        value.from = at;
        value.isLiteral = skipValue(quote);
        value.to = at++;
    }

    private void resolveAttributes() {
        int kept = 0;
        for (int index = 0; index < attributeCount; index++) {
            if (isDeclaration(attributes[index])) {
                declare(attributes[index], attributeValue(index), depth);
            } else {
                Stretch spare = values[kept];
                attributes[kept] = attributes[index];
                values[kept++] = values[index];
                values[index] = spare;
            }
        }
        attributeCount = kept;
        for (int index = 0; index < kept; index++) {
            XmlName name = attributes[index];
            if (!name.prefix().isEmpty()) {
                // The parser trims an xml:id.
                require(!name.local().equals("id") || !name.prefix().equals("xml"));
                attributes[index] = XmlName.ofAttribute(name.prefix(), name.local(), namespaceOf(name));
            }
        }
    }

    private int readEndTag() {
        at += 2;
        require(isNext(open[depth]));
        at += open[depth].length;
        if (bytes[at] != '>') {
            skipSpace();
            require(bytes[at] == '>');
        }
        at++;
        return leave();
    }

    private int leave() {
        while (bindings.size() > 1 && bindings.get(bindings.size() - 1).depth == depth) {
            bindings.remove(bindings.size() - 1);
        }
        elementDepth = depth--;
        return END_ELEMENT;
    }

    private int readSection() {
        boolean isComment = Words.startsWith(bytes, at, bytes.length, COMMENT_START);
        require(isComment || Words.startsWith(bytes, at, bytes.length, CDATA_START));
        at += isComment ? COMMENT_START.length : CDATA_START.length;
        content.from = at;
        skipSection(isComment ? '-' : ']');
        content.to = at;
        content.isLiteral = false;
        content.hasEntities = false;
        at += "]]>".length();
        return isComment ? COMMENT : CDATA;
    }

    @Override
    public Position position() {
        return new Position(shown, tagLine, tagColumn);
    }

    @Override
    public XmlName element() {
        return open[elementDepth].name;
    }

    @Override
    public int attributeCount() {
        return attributeCount;
    }

    @Override
    public XmlName attribute(int index) {
        return attributes[index];
    }

    @Override
    public void appendAttribute(int index, Utf8Buffer to) {
        append(values[index], to);
    }

    @Override
    public int appendText(Utf8Buffer to) {
        append(content, to);
        return content.to - content.from;
    }

    private void append(Stretch stretch, Utf8Buffer to) {
        if (stretch.isLiteral) {
            to.append(bytes, stretch.from, stretch.to - stretch.from);
        } else {
            decode(stretch.from, stretch.to, stretch.hasEntities, to);
        }
    }

    private Spelling readName() {
        Spelling found = last == null ? null : guess(last.followers);
        last = found == null ? lookUp() : found;
        at += last.length;
        return last;
    }

    private @Nullable Spelling guess(@Nullable Spelling[] candidates) {
        for (Spelling candidate : candidates) {
            if (candidate != null && isNext(candidate) && !isInName(bytes[at + candidate.length])) {
                return candidate;
            }
        }
        return null;
    }

    private boolean isNext(Spelling spelling) {
        int done = 0;
        for (; done + Long.BYTES <= spelling.length; done += Long.BYTES) {
            if (Words.get(bytes, at + done) != Words.get(bytes, spelling.start + done)) {
                return false;
            }
        }
        long difference = Words.get(bytes, at + done) ^ Words.get(bytes, spelling.start + done);
        return (difference & Words.mask(spelling.length - done)) == 0;
    }

    private Spelling lookUp() {
        int end = at;
        while (isInName(bytes[end])) {
            end++;
        }
        Spelling spelling =
                known.computeIfAbsent(new String(bytes, at, end - at, US_ASCII), whole -> new Spelling(whole, at));
        if (last != null) {
            System.arraycopy(last.followers, 0, last.followers, 1, last.followers.length - 1);
            last.followers[0] = spelling;
        }
        return spelling;
    }

    private static boolean isInName(byte letter) {
        return (letter > '/' && letter <= ':')
                || ((letter | ' ') >= 'a' && (letter | ' ') <= 'z')
                || letter == '_'
                || letter == '.'
                || letter == '-';
    }

    private static boolean beginsName(String name) {
        return !name.isEmpty() && name.charAt(0) > ':';
    }

    private static boolean isDeclaration(XmlName attribute) {
        return (attribute.prefix().isEmpty() ? attribute.local() : attribute.prefix()).equals("xmlns");
    }

    private void declare(XmlName attribute, String namespace, int depth) {
        require(!namespace.equals(XMLConstants.XML_NS_URI) && !namespace.equals(XMLConstants.XMLNS_ATTRIBUTE_NS_URI));
        if (!attribute.prefix().isEmpty()) {
            require(!namespace.isEmpty() && !attribute.local().startsWith("xml"));
            bindings.add(new Binding(attribute.local(), namespace, depth));
        }
    }

    private String namespaceOf(XmlName prefixed) {
        int index = bindings.size() - 1;
        while (!bindings.get(index).prefix.equals(prefixed.prefix())) {
            require(--index >= 0);
        }
        return bindings.get(index).namespace;
    }

    /** Returns whether there was any. */
    private boolean skipSpace() {
        int from = at;
        for (byte letter = bytes[at];
                letter == ' ' || letter == '\n' || letter == '\t' || letter == '\r';
                letter = bytes[at]) {
            pass(letter);
        }
        return at > from;
    }

    /** Moves to the next tag. Returns whether the text stands for itself. */
    private boolean skipText() {
        boolean isLiteral = true;
        // Indentation is so usual that it pays to pass it first.
        if (bytes[at] == '\n') {
            lineStart = ++at;
            line++;
        }
        for (byte letter = skipOrdinary(']'); letter != '<'; letter = skipOrdinary(']')) {
            require(letter != ']' || bytes[at + 1] != ']');
            isLiteral &= letter != '&' && letter != '\r';
            passOrResolve(letter);
        }
        return isLiteral;
    }

    /** Moves to the quote that ends an attribute's value. Returns whether the value stands for itself. */
    private boolean skipValue(byte quote) {
        boolean isLiteral = true;
        for (byte letter = skipOrdinary((char) quote); letter != quote; letter = skipOrdinary((char) quote)) {
            require(letter != '<' && (letter & 0xFF) >= ' ');
            isLiteral &= letter != '&';
            passOrResolve(letter);
        }
        return isLiteral;
    }

    /** Moves to the two marks that end a comment or a CDATA section. */
    private void skipSection(char mark) {
        for (byte letter = skipOrdinary(mark); letter != mark || bytes[at + 1] != mark; letter = skipOrdinary(mark)) {
            pass(letter);
        }
        require(bytes[at + 2] == '>');
    }

    /** Appends text that has been skipped, with each line end as LF. */
    private void decode(int from, int to, boolean hasEntities, Utf8Buffer into) {
        byte[] out = into.room(to - from);
        int end = into.length();
        for (int next = from; next < to; next++) {
            if (bytes[next] == '&' && hasEntities) {
                int semicolon = semicolonAfter(next);
                end = Words.putUtf8(XmlEntities.decode(bytes, next + 1, semicolon), out, end);
                next = semicolon;
            } else if (bytes[next] != '\r' || bytes[next + 1] != '\n') {
                out[end++] = bytes[next] == '\r' ? (byte) '\n' : bytes[next];
            }
        }
        into.endAt(end);
    }

    /** Moves to the next byte that is {@code special}, begins markup, or is not printable ASCII. */
    private byte skipOrdinary(char special) {
        long specials = Words.repeat((byte) special);
        int next = at;
        long marks;
        while ((marks = marksIn(Words.get(bytes, next), specials)) == 0) {
            next += Long.BYTES;
        }
        at = next + Words.firstByte(marks);
        return bytes[at];
    }

    private static long marksIn(long word, long specials) {
        return Words.matches(word, OPENERS)
                | Words.matches(word, AMPERSANDS)
                | Words.matches(word, specials)
                | (((word - SPACES) | word) & Words.HIGH_BITS);
    }

    private void passOrResolve(byte letter) {
        if (letter == '&') {
            int semicolon = semicolonAfter(at);
            int point = XmlEntities.decode(bytes, at + 1, semicolon);
            require(point == '\n' || point == '\r' || point == '\t' || isPrintable(point));
            at = semicolon + 1;
        } else {
            pass(letter);
        }
    }

    private int semicolonAfter(int ampersand) {
        int end = ampersand;
        while (bytes[end] != ';') {
            require(++end < ampersand + LONGEST_ENTITY);
        }
        return end;
    }

    private void pass(byte letter) {
        at++;
        if (letter == '\n' || (letter == '\r' && bytes[at] != '\n')) {
            line++;
            lineStart = at;
        } else if (letter < 0) {
            passBeyondAscii(letter);
        } else {
            require(letter >= ' ' || letter == '\t' || letter == '\r');
        }
    }

    private void passBeyondAscii(byte first) {
        int following = Integer.numberOfLeadingZeros(~first << 24) - 1;
        require(following >= 1 && following <= 3);
        int point = first & (0x3F >> following);
        for (int index = 0; index < following; index++) {
            require((bytes[at] & 0xC0) == 0x80);
            point = point << 6 | (bytes[at++] & 0x3F);
        }
        require(isPrintable(point) && point >= (following == 1 ? 0x80 : following == 2 ? 0x800 : 0x10000));
        lineStart += Math.min(following, 2);
    }

    private static boolean isPrintable(int point) {
        return (point >= ' ' && point < Character.MIN_SURROGATE)
                || (point > Character.MAX_SURROGATE && point <= Character.MAX_CODE_POINT && (point | 1) != 0xFFFF);
    }
}
