package dev.tributary.excel.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.component.source.XmlEntities;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.excel.cells.Unreadable;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;

/**
 * Walks the tags of a chunk of XML without making an object. A name is a number: the last eight bytes of its local part.
 * Text is decoded where it lies, since decoding never lengthens it.
 */
final class XmlCursor {
    /** What {@link #nextTag} gives at the end of the chunk. */
    static final long END = -1;

    private static final byte[] CDATA = "<![CDATA[".getBytes(UTF_8);
    private static final byte[] CDATA_END = "]]>".getBytes(UTF_8);
    private static final byte[] COMMENT = "<!--".getBytes(UTF_8);
    private static final byte[] COMMENT_END = "-->".getBytes(UTF_8);
    private static final byte[] TAG_END = ">".getBytes(UTF_8);
    private static final long OPENERS = Words.repeat((byte) '<');
    private static final long AMPERSANDS = Words.repeat((byte) '&');
    private static final long RETURNS = Words.repeat((byte) '\r');
    private static final long UNDERSCORES = Words.repeat((byte) '_');

    final byte[] bytes;
    final int limit;
    private final String shown;
    private int at;
    private boolean isEndTag;
    private boolean isEmptyTag;
    private int valueStart;
    private int valueEnd;

    /** {@code bytes} must be padded. */
    XmlCursor(byte[] bytes, int limit, String shown) {
        this.bytes = bytes;
        this.limit = limit;
        this.shown = shown;
    }

    static long nameOf(String name) {
        return name.chars().asLongStream().reduce(0, (packed, letter) -> packed << Byte.SIZE | letter);
    }

    /** Moves past the name of the next tag. After a start tag, its attributes must be read or skipped. */
    long nextTag() {
        while (at < limit && !isAtTag()) {
            at = bytes[at] == '<' ? endOfSection(at) : at + 1;
        }
        if (at >= limit) {
            return END;
        }
        isEndTag = bytes[at + 1] == '/';
        at += isEndTag ? 2 : 1;
        long name = readName();
        if (isEndTag && bytes[at] == '>') {
            at++;
        }
        return name;
    }

    /** The same within an element, which must end in this chunk. */
    long nextInnerTag() {
        long name = nextTag();
        if (name == END) {
            throw malformed();
        }
        return name;
    }

    boolean isEndTag() {
        return isEndTag;
    }

    /** Whether the start tag whose attributes have been read closed itself. */
    boolean isEmptyTag() {
        return isEmptyTag;
    }

    /** The name of the tag's next attribute, with its prefix, or {@link #END}. */
    long nextAttribute() {
        byte[] xml = bytes;
        int next = at;
        while (next < limit && (xml[next] & 0xFF) <= ' ') {
            next++;
        }
        byte letter = xml[next];
        if (letter == '>' || letter == '/') {
            isEmptyTag = letter == '/';
            at = next + (isEmptyTag ? 2 : 1);
            return END;
        }
        long name = 0;
        for (; next < limit && letter != '"' && letter != '\''; letter = xml[++next]) {
            if (letter > '=') {
                name = name << Byte.SIZE | letter;
            }
        }
        valueStart = ++next;
        long quotes = Words.repeat(letter);
        long marks = 0;
        while (next < limit && (marks = Words.matches(Words.get(xml, next), quotes)) == 0) {
            next += Long.BYTES;
        }
        valueEnd = next + Words.firstByte(marks);
        at = valueEnd + 1;
        if (at >= limit) {
            throw malformed();
        }
        return name;
    }

    long value() {
        return Vector.span(valueStart, valueEnd - valueStart);
    }

    int valueStart() {
        return valueStart;
    }

    int valueEnd() {
        return valueEnd;
    }

    /** Returns whether the element has content. */
    boolean skipAttributes() {
        while (nextAttribute() != END) {
            // None is needed.
        }
        return !isEmptyTag;
    }

    /** Passes over the element whose name was just read. */
    void skipElement() {
        for (int depth = skipAttributes() ? 1 : 0; depth > 0; ) {
            nextInnerTag();
            depth += isEndTag ? -1 : skipAttributes() ? 1 : 0;
        }
    }

    /** The span of the text of the element whose name was just read. Moves past its end tag. */
    long elementText() {
        if (!skipAttributes()) {
            return Vector.span(at, 0);
        }
        int start = at;
        int end = nextSpecial(start);
        at = end;
        if (bytes[end] != '<' || bytes[end + 1] != '/') {
            end = decodeRest(start, end);
        }
        nextInnerTag();
        if (!isEndTag) {
            throw malformed();
        }
        return Vector.span(start, end - start);
    }

    private int nextSpecial(int from) {
        for (int next = from; next < limit; next += Long.BYTES) {
            long word = Words.get(bytes, next);
            long marks = Words.matches(word, OPENERS)
                    | Words.matches(word, AMPERSANDS)
                    | Words.matches(word, RETURNS)
                    | Words.matches(word, UNDERSCORES);
            if (marks != 0) {
                return next + Words.firstByte(marks);
            }
        }
        throw malformed();
    }

    private int decodeRest(int start, int decoded) {
        int end = decoded;
        while (at < limit && !isAtTag()) {
            if (bytes[at] == '<') {
                int after = endOfSection(at);
                if (after <= limit && Words.startsWith(bytes, at, limit, CDATA)) {
                    for (at += CDATA.length; at < after - CDATA_END.length; ) {
                        end = copyLetter(end);
                    }
                }
                at = after;
            } else if (bytes[at] == '&') {
                end = decodeEntity(end);
            } else {
                end = copyLetter(end);
            }
        }
        return Escapes.decode(bytes, start, end);
    }

    /** XML reads every line end as LF. */
    private int copyLetter(int to) {
        byte letter = bytes[at++];
        at += letter == '\r' && bytes[at] == '\n' ? 1 : 0;
        bytes[to] = letter == '\r' ? (byte) '\n' : letter;
        return to + 1;
    }

    private int decodeEntity(int to) {
        int semicolon = at;
        while (semicolon < limit && bytes[semicolon] != ';') {
            semicolon++;
        }
        int point = XmlEntities.decode(bytes, at + 1, semicolon);
        if (point < 0) {
            throw malformed();
        }
        at = semicolon + 1;
        return Words.putUtf8(point, bytes, to);
    }

    private boolean isAtTag() {
        return bytes[at] == '<' && bytes[at + 1] != '!' && bytes[at + 1] != '?';
    }

    private long readName() {
        long name = 0;
        int next = at;
        for (byte letter = bytes[next];
                next < limit && (letter & 0xFF) > ' ' && letter != '>' && letter != '/';
                letter = bytes[++next]) {
            name = letter == ':' ? 0 : name << Byte.SIZE | (letter & 0x7F);
        }
        at = next;
        return name;
    }

    /** The name of the tag at an offset, or 0 if the chunk ends within it. */
    long peekName(int offset) {
        at = offset + (bytes[offset + 1] == '/' ? 2 : 1);
        long name = readName();
        return at < limit ? name : 0;
    }

    /** Whether the tag at an offset ends its element. */
    boolean closesAt(int offset) {
        int end = after(TAG_END, offset);
        return end <= limit && (bytes[offset + 1] == '/' || bytes[end - 2] == '/');
    }

    /** The end of the comment, CDATA section or declaration at an offset. It is past the limit if that is cut off. */
    int endOfSection(int offset) {
        return Words.startsWith(bytes, offset, limit, CDATA)
                ? after(CDATA_END, offset)
                : after(Words.startsWith(bytes, offset, limit, COMMENT) ? COMMENT_END : TAG_END, offset + 2);
    }

    private int after(byte[] ending, int from) {
        for (int next = from; next < limit; next++) {
            if (bytes[next] == ending[0] && Words.startsWith(bytes, next, limit, ending)) {
                return next + ending.length;
            }
        }
        return limit + 1;
    }

    /** Call this before any text is decoded. */
    void requireUtf8() {
        long all = 0;
        for (int next = 0; next < limit; next += Long.BYTES) {
            all |= Words.get(bytes, next);
        }
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer rest = ByteBuffer.wrap(bytes, 0, (all & Words.HIGH_BITS) == 0 ? 0 : limit);
        for (CharBuffer scratch = CharBuffer.allocate(4096); rest.hasRemaining(); ) {
            if (decoder.decode(rest, scratch.clear(), true).isError()) {
                throw damaged("its text is not valid UTF-8");
            }
        }
    }

    String toString(long span) {
        return new String(bytes, Vector.startOf(span), Vector.lengthOf(span), UTF_8);
    }

    RunFailure malformed() {
        return damaged("the XML of a sheet or of its strings is not well-formed");
    }

    RunFailure damaged(String detail) {
        return Unreadable.damaged(shown, detail);
    }
}
