package dev.tributary.component.xml;

import dev.tributary.data.Words;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a file before start tags, into pieces that can be parsed side by side. It only counts how deep the tags go:
 * whatever is wrong in the file is wrong in its piece too, where the parser finds it.
 */
final class XmlCutter {
    /** A stretch with nowhere to cut may be this many times a piece's size. */
    private static final int LONGEST_STRETCH = 8;

    private final InputStream in;
    private final int deepestCut;
    private final int rowDepth;
    private final int pieceBytes;
    private final int pieceRows;
    /** The start tags that are open, down to the deepest cut. The root's has all that stands before it. */
    private final Deque<byte[]> openTags = new ArrayDeque<>();

    private byte[] opening = new byte[0];
    private Tags tags = new Tags(new byte[Words.PADDING], 0);
    private int root;
    private int start;
    private int at;
    private int depth;
    private int rows;

    /** At most {@code deepestCut} elements may be open at a cut. */
    XmlCutter(InputStream in, int deepestCut, int rowDepth, int pieceBytes, int pieceRows) {
        this.in = in;
        this.deepestCut = deepestCut;
        this.rowDepth = rowDepth;
        this.pieceBytes = pieceBytes;
        this.pieceRows = pieceRows;
    }

    /** Null once only the {@link #rest} is left. */
    @Nullable
    XmlPiece next() throws IOException {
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
        openTags.descendingIterator().forEachRemaining(tag -> closing.writeBytes(Tags.endTagOf(tag)));
        XmlPiece piece = pieceUpTo(at, closing.toByteArray());
        opening = nextOpening.toByteArray();
        start = at;
        rows = 0;
        return piece;
    }

    /** What has been read since the last cut. The rest of the stream follows it. */
    XmlPiece rest() {
        return pieceUpTo(tags.length(), new byte[0]);
    }

    private XmlPiece pieceUpTo(int end, byte[] closing) {
        ByteBuffer text = ByteBuffer.allocate(opening.length + end - start + closing.length + Words.PADDING);
        text.put(opening).put(tags.bytes(), start, end - start).put(closing);
        return new XmlPiece(
                text.array(),
                root,
                new String(opening, StandardCharsets.ISO_8859_1).lines().count(),
                depth);
    }

    private boolean findCut() {
        byte[] bytes = tags.bytes();
        while (true) {
            at = tags.next(at);
            int end = tags.endOf(at);
            if (end == Tags.CUT_OFF) {
                return false;
            }
            if (bytes[at + 1] == '/') {
                leave();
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
        if (tags.bytes()[end - 2] == '/') {
            depth--;
        } else if (depth <= deepestCut) {
            root = depth == 1 ? at - start : root;
            openTags.add(Arrays.copyOfRange(tags.bytes(), depth == 1 ? start : at, end));
        }
    }

    private void leave() {
        if (depth-- <= deepestCut) {
            openTags.pollLast();
        }
    }

    private boolean readMore() throws IOException {
        int kept = tags.length() - start;
        if (kept > LONGEST_STRETCH * pieceBytes) {
            return false;
        }
        byte[] bytes = tags.bytes();
        int needed = kept + pieceBytes + Words.PADDING;
        bytes = bytes.length < needed ? new byte[needed + pieceBytes] : bytes;
        System.arraycopy(tags.bytes(), start, bytes, 0, kept);
        int count = in.readNBytes(bytes, kept, pieceBytes);
        tags = new Tags(bytes, kept + count);
        at -= start;
        start = 0;
        return count > 0;
    }
}
