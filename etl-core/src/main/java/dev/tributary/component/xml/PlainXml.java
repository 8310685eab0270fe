package dev.tributary.component.xml;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static javax.xml.stream.XMLStreamConstants.CDATA;
import static javax.xml.stream.XMLStreamConstants.CHARACTERS;
import static javax.xml.stream.XMLStreamConstants.COMMENT;
import static javax.xml.stream.XMLStreamConstants.END_DOCUMENT;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import dev.tributary.component.source.Utf8Buffer;
import dev.tributary.data.Words;
import dev.tributary.diagnostic.Position;

/**
 * Reads the usual XML 1.0 straight from UTF-8, for less than the parser takes. It never judges: at anything that is
 * wrong or rare, such as a name beyond ASCII, it throws {@link Unusual}, and the parser reads the piece instead.
 */
final class PlainXml implements XmlEvents {
    private static final int DEEPEST = 200;
    private static final int MOST_ATTRIBUTES = 200;
    private static final byte[] CDATA_START = "<![CDATA[".getBytes(US_ASCII);
    private static final byte[] COMMENT_START = "<!--".getBytes(US_ASCII);

    private final PlainText text;
    private final PlainNames names;
    private final byte[] bytes;
    private final String shown;
    private final PlainNames.Spelling[] open = new PlainNames.Spelling[DEEPEST + 1];
    private final XmlName[] attributes = new XmlName[MOST_ATTRIBUTES];
    private final Stretch[] values = new Stretch[MOST_ATTRIBUTES];
    private final Stretch content = new Stretch();
    private int attributeCount;
    private int depth;
    private int elementDepth;
    private boolean isEmptyTag;
    private int tagLine;
    private int tagColumn;

    static final class Unusual extends RuntimeException {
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

    /** {@code bytes} must be padded with zeros. What stands before the {@code root} is the parser's to check. */
    PlainXml(byte[] bytes, int root, String shown) {
        this.bytes = bytes;
        this.shown = shown;
        text = new PlainText(bytes);
        text.skipTo(root);
        names = new PlainNames(text);
    }

    static void require(boolean isUsual) {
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
            require(text.at == bytes.length - Words.PADDING);
            return END_DOCUMENT;
        }
        if (bytes[text.at] != '<') {
            content.from = text.at;
            content.isLiteral = text.skipText();
            if (wanted) {
                content.to = text.at;
                content.hasEntities = true;
                return CHARACTERS;
            }
        }
        tagLine = text.line;
        tagColumn = text.column();
        byte kind = bytes[text.at + 1];
        return kind == '/' ? readEndTag() : kind == '!' ? readSection() : readStartTag();
    }

    private int readStartTag() {
        text.at++;
        PlainNames.Spelling name = names.read();
        require(depth < DEEPEST);
        open[++depth] = name;
        elementDepth = depth;
        attributeCount = 0;
        if (bytes[text.at] != '>') {
            readAttributes();
        }
        text.at++;
        if (!name.isPlain) {
            names.namespaceOf(name.name);
        }
        return START_ELEMENT;
    }

    private void readAttributes() {
        boolean arePlain = true;
        while (text.skipSpace() && bytes[text.at] != '>' && bytes[text.at] != '/') {
            PlainNames.Spelling name = names.read();
            arePlain &= name.isPlain;
            readValue(add(name.name));
        }
        isEmptyTag = bytes[text.at] == '/';
        text.at += isEmptyTag ? 1 : 0;
        require(bytes[text.at] == '>');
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
        byte quote = bytes[text.at + 1];
        require(bytes[text.at] == '=' && (quote == '"' || quote == '\''));
        text.at += 2;
        value.from = text.at;
        value.isLiteral = text.skipValue(quote);
        value.to = text.at++;
    }

    private void resolveAttributes() {
        int kept = 0;
        for (int index = 0; index < attributeCount; index++) {
            if (PlainNames.isDeclaration(attributes[index])) {
                names.declare(attributes[index], attributeValue(index), depth);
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
                attributes[index] = XmlName.ofAttribute(name.prefix(), name.local(), names.namespaceOf(name));
            }
        }
    }

    private int readEndTag() {
        text.at += 2;
        names.expect(open[depth]);
        if (bytes[text.at] != '>') {
            text.skipSpace();
            require(bytes[text.at] == '>');
        }
        text.at++;
        return leave();
    }

    private int leave() {
        names.leave(depth);
        elementDepth = depth--;
        return END_ELEMENT;
    }

    private int readSection() {
        boolean isComment = Words.startsWith(bytes, text.at, bytes.length, COMMENT_START);
        require(isComment || Words.startsWith(bytes, text.at, bytes.length, CDATA_START));
        text.at += isComment ? COMMENT_START.length : CDATA_START.length;
        content.from = text.at;
        text.skipSection(isComment ? '-' : ']');
        content.to = text.at;
        content.isLiteral = false;
        content.hasEntities = false;
        text.at += "]]>".length();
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
            text.decode(stretch.from, stretch.to, stretch.hasEntities, to);
        }
    }
}
