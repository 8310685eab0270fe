package dev.tributary.excel.xlsx;

import static dev.tributary.excel.xlsx.XmlCursor.nameOf;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.data.Words;
import dev.tributary.diagnostic.RowLimit;
import dev.tributary.excel.cells.Unreadable;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.input.ReaderInputStream;
import org.apache.commons.io.input.XmlStreamReader;
import org.jspecify.annotations.Nullable;

/** Inflates a part and cuts it just before one of its items, so that each chunk can be scanned by itself. */
final class XmlChunks {
    static final Names ROWS = new Names(nameOf("row"), nameOf("sheetData"), nameOf("worksheet"));
    static final Names STRINGS = new Names(nameOf("si"), nameOf("sst"), nameOf("sst"));

    private static final int LONGEST_ITEM = RowLimit.BYTES;
    private static final int DECLARATION = 200;
    private static final long BANGS = Words.repeat((byte) '!');

    private final InputStream in;
    private final String shown;
    private final int chunkBytes;
    private final Names names;
    private final IOConsumer<InputStream> afterList;
    private byte[] rest = new byte[0];
    private boolean ended;

    /** The names of the repeated element, of its parent, and of the part's root. */
    record Names(long item, long list, long root) {}

    /** {@code afterList} must read what follows the list to its end. */
    XmlChunks(InputStream part, String shown, Names names, int chunkBytes, IOConsumer<InputStream> afterList)
            throws IOException {
        this.afterList = afterList;
        in = asUtf8(new BufferedInputStream(part));
        this.shown = shown;
        this.chunkBytes = chunkBytes;
        this.names = names;
    }

    private static InputStream asUtf8(BufferedInputStream part) throws IOException {
        part.mark(DECLARATION);
        byte[] head = part.readNBytes(DECLARATION);
        part.reset();
        String encoding = XmlStreamReader.builder()
                .setInputStream(new ByteArrayInputStream(head))
                .get()
                .getEncoding();
        // Programs that build the XML in a string declare UTF-16, and then save it as UTF-8.
        boolean isMislabelled = encoding.startsWith("UTF-16") && head[0] == '<' && head[1] != 0;
        return encoding.equals("UTF-8") || isMislabelled
                ? part
                : ReaderInputStream.builder()
                        .setReader(new InputStreamReader(
                                part, Charset.forName(encoding).newDecoder()))
                        .setCharset(UTF_8)
                        .get();
    }

    /** Null after the last. */
    @Nullable
    XmlCursor next() {
        try {
            return cut();
        } catch (IOException failure) {
            throw Unreadable.damaged(shown, failure);
        }
    }

    private @Nullable XmlCursor cut() throws IOException {
        byte[] bytes = rest;
        for (int length = rest.length; !ended; ) {
            if (length > LONGEST_ITEM) {
                throw Unreadable.because(
                        shown,
                        "a row or a string in this workbook has more XML than " + RowLimit.described()
                                + ". Check what wrote it.");
            }
            int wanted = Math.max(chunkBytes - length, Math.min(length, LONGEST_ITEM + 1 - length));
            bytes = Arrays.copyOf(bytes, length + wanted + Words.PADDING);
            int count = in.readNBytes(bytes, length, wanted);
            length += count;
            int cut = lastCut(bytes, length);
            if (cut > 0 || ended) {
                rest = Arrays.copyOfRange(bytes, cut, length);
                if (ended) {
                    // Reading to the end checks the part's checksum.
                    afterList.accept(new SequenceInputStream(new ByteArrayInputStream(rest), in));
                }
                return new XmlCursor(bytes, cut, shown);
            }
            if (count < wanted) {
                throw Unreadable.damaged(shown, "the XML of a sheet or of its strings breaks off");
            }
        }
        return null;
    }

    /** The start of the last item or of the list's end tag, and 0 if there is none. The root's serves if the list has none. */
    private int lastCut(byte[] bytes, int length) {
        XmlCursor tags = new XmlCursor(bytes, length, shown);
        int rootEnd = 0;
        for (int at = length - 1; at >= 0; at--) {
            long name = bytes[at] == '<' ? tags.peekName(at) : 0;
            boolean begins = name == names.item && bytes[at + 1] != '/' && rootEnd == 0;
            if (begins || ((name == names.list || name == names.root) && tags.closesAt(at))) {
                int section = sectionAround(tags, bytes, at);
                if (section >= 0) {
                    at = section;
                } else if (begins) {
                    return at;
                } else {
                    ended = true;
                    if (name == names.list) {
                        return at;
                    }
                    rootEnd = at;
                }
            }
        }
        return rootEnd;
    }

    /** The start of the comment or CDATA section that holds an offset, or -1. */
    private static int sectionAround(XmlCursor tags, byte[] bytes, int offset) {
        for (int at = nextBang(bytes, 1, offset); at < offset; at = nextBang(bytes, at + 1, offset)) {
            if (bytes[at - 1] == '<') {
                int end = tags.endOfSection(at - 1);
                if (end > offset) {
                    return at - 1;
                }
                at = end - 1;
            }
        }
        return -1;
    }

    private static int nextBang(byte[] bytes, int from, int limit) {
        for (int at = from; at < limit; at += Long.BYTES) {
            long marks = Words.matches(Words.get(bytes, at), BANGS);
            if (marks != 0) {
                return at + Words.firstByte(marks);
            }
        }
        return limit;
    }
}
