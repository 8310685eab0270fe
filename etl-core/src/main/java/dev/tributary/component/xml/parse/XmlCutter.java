package dev.tributary.component.xml.parse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tributary.data.Words;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a file before start tags, into pieces that can be parsed side by side. It only counts how deep the tags go:
 * whatever is wrong in the file is wrong in its piece too, where the parser finds it. The encoding must have ASCII's
 * bytes for markup.
 */
public final class XmlCutter {
    /** A stretch with nowhere to cut may be this many times a piece's size. */
    private static final int LONGEST_STRETCH = 8;

    private static final int CUT_OFF = -1;

    private static final long OPENERS = Words.repeat((byte) '<');
    private static final long CLOSERS = Words.repeat((byte) '>');
    private static final long QUOTES = Words.repeat((byte) '"');
    private static final long APOSTROPHES = Words.repeat((byte) '\'');

    private final InputStream in;
    private final int deepestCut;
    private final int rowDepth;
    private final int pieceBytes;
    private final int pieceRows;
    /** The start tags that are open, down to the deepest cut. The root's has all that stands before it. */
    private final Deque<byte[]> openTags = new ArrayDeque<>();

    private byte[] opening = new byte[0];
    private byte[] bytes = new byte[Words.PADDING];
    private int length;
    private int root;
    private int start;
    private int at;
    private int depth;
    private int rows;

    /** At most {@code deepestCut} elements may be open at a cut. */
    public XmlCutter(InputStream in, int deepestCut, int rowDepth, int pieceBytes, int pieceRows) {
        this.in = in;
        this.deepestCut = deepestCut;
        this.rowDepth = rowDepth;
        this.pieceBytes = pieceBytes;
        this.pieceRows = pieceRows;
    }

    /** Null once only the {@link #rest} is left. */
    @Nullable
    public XmlPiece next() throws IOException {
        while (!findCut()) {
            if (!readMore()) {
                return null;
            }
        }
        if (rows > LONGEST_STRETCH * pieceRows) {
            return null;
        }
        ByteArrayOutputStream nextOpening = new ByteArrayOutputStream();
        ByteArrayOutputStream closing = new ByteArrayOutputStream();
        openTags.forEach(nextOpening::writeBytes);
        nextOpening.write('\n');
        openTags.descendingIterator().forEachRemaining(tag -> closing.writeBytes(endTagOf(tag)));
        XmlPiece piece = pieceUpTo(at, closing.toByteArray());
        opening = nextOpening.toByteArray();
        start = at;
        rows = 0;
        return piece;
    }

    /** What has been read since the last cut. The rest of the stream follows it. */
    public XmlPiece rest() {
        return pieceUpTo(length, new byte[0]);
    }

    private XmlPiece pieceUpTo(int end, byte[] closing) {
        ByteBuffer text = ByteBuffer.allocate(opening.length + end - start + closing.length + Words.PADDING);
        text.put(opening).put(bytes, start, end - start).put(closing);
        return new XmlPiece(
                text.array(), root, new String(opening, ISO_8859_1).lines().count(), depth);
    }

    private boolean findCut() {
        while (true) {
            at = find(OPENERS, at);
            int end = endOf(at);
            if (end == CUT_OFF) {
                return false;
            }
            if (bytes[at + 1] == '/') {
                if (depth-- <= deepestCut) {
                    openTags.pollLast();
                }
            } else if (bytes[at + 1] != '!' && bytes[at + 1] != '?') {
                if (depth <= deepestCut && depth > 0 && (at - start >= pieceBytes || rows >= pieceRows)) {
                    return true;
                }
                enter(end);
            }
            at = end;
        }
    }

    private void enter(int end) {
        rows += ++depth == rowDepth ? 1 : 0;
        if (bytes[end - 2] == '/') {
            depth--;
        } else if (depth <= deepestCut) {
            root = depth == 1 ? at - start : root;
            openTags.add(Arrays.copyOfRange(bytes, depth == 1 ? start : at, end));
        }
    }

    private boolean readMore() throws IOException {
        int kept = length - start;
        if (kept > LONGEST_STRETCH * pieceBytes) {
            return false;
        }
        int needed = kept + pieceBytes + Words.PADDING;
        byte[] room = bytes.length < needed ? new byte[needed + pieceBytes] : bytes;
        System.arraycopy(bytes, start, room, 0, kept);
        bytes = room;
        int count = in.readNBytes(bytes, kept, pieceBytes);
        length = kept + count;
        at -= start;
        start = 0;
        return count > 0;
    }

    /** The end of the start tag, comment or the like at an offset, or the name of an end tag. A DTD's declarations are never passed. */
    private int endOf(int tag) {
        return switch (tag + 1 < length ? bytes[tag + 1] : 0) {
            case 0 -> CUT_OFF;
            case '/' -> tag + 2;
            case '?' -> after("?>", tag + 2);
            case '!' ->
                standsAt(tag, "<!--")
                        ? after("-->", tag + 4)
                        : standsAt(tag, "<![CDATA[") ? after("]]>", tag) : endOfDoctype(tag);
            default -> endOfTag(tag);
        };
    }

    /** For the start tag with which {@code text} ends. */
    private static byte[] endTagOf(byte[] text) {
        String tag = new String(text, ISO_8859_1);
        String name = tag.substring(tag.lastIndexOf('<') + 1).split("[\\s>]", 2)[0];
        return ("</" + name + ">").getBytes(ISO_8859_1);
    }

    private int endOfTag(int tag) {
        for (int next = tag; next < length; ) {
            long word = Words.get(bytes, next);
            long marks = Words.matches(word, CLOSERS) | Words.matches(word, QUOTES) | Words.matches(word, APOSTROPHES);
            next += Words.firstByte(marks);
            if (marks != 0) {
                if (bytes[next] == '>') {
                    return next < length ? next + 1 : CUT_OFF;
                }
                next = find(Words.repeat(bytes[next]), next + 1) + 1;
            }
        }
        return CUT_OFF;
    }

    private int endOfDoctype(int tag) {
        int end = standsAt(tag, "<!DOCTYPE") ? endOfTag(tag) : CUT_OFF;
        return find(Words.repeat((byte) '['), tag) < end ? CUT_OFF : end;
    }

    private int after(String ending, int from) {
        for (int next = find(CLOSERS, from + ending.length() - 1); next < length; next = find(CLOSERS, next + 1)) {
            if (standsAt(next + 1 - ending.length(), ending)) {
                return next + 1;
            }
        }
        return CUT_OFF;
    }

    private boolean standsAt(int offset, String text) {
        return Words.startsWith(bytes, offset, length, text.getBytes(ISO_8859_1));
    }

    private int find(long repeated, int from) {
        for (int next = from; next < length; next += Long.BYTES) {
            long marks = Words.matches(Words.get(bytes, next), repeated);
            if (marks != 0) {
                return Math.min(length, next + Words.firstByte(marks));
            }
        }
        return length;
    }
}
