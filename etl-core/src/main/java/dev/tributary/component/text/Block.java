package dev.tributary.component.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.data.Words;
import java.util.List;
import org.apache.commons.io.ByteOrderMark;

/** UTF-8 text that begins where a row may begin. The array's bytes past {@code length} are free for the parser's use. */
@SuppressWarnings("ArrayRecordComponent")
public record Block(byte[] bytes, int length, boolean isLast) {
    private static final byte[] MARK = String.valueOf(ByteOrderMark.UTF_BOM).getBytes(UTF_8);

    static byte[] allocate(int length) {
        return new byte[length + length / 32 + Words.PADDING];
    }

    /** A copy of the text from {@code start} on, followed by that of {@code more}. */
    Block rest(int start, List<Block> more) {
        byte[] joined =
                allocate(length - start + more.stream().mapToInt(Block::length).sum());
        int filled = length - start;
        System.arraycopy(bytes, start, joined, 0, filled);
        for (Block block : more) {
            System.arraycopy(block.bytes, 0, joined, filled, block.length);
            filled += block.length;
        }
        return new Block(joined, filled, more.isEmpty() ? isLast : more.get(more.size() - 1).isLast);
    }

    public String text(int from, int to) {
        return new String(bytes, from, to - from, UTF_8);
    }

    /** A character for each byte, to be searched for ASCII. */
    String asLatin1() {
        return new String(bytes, 0, length, ISO_8859_1);
    }

    /** The first place that holds a byte, or {@code limit}. */
    public static int find(byte[] text, int from, int limit, int wanted) {
        long repeated = Words.repeat((byte) wanted);
        for (int at = from; at < limit; at += Long.BYTES) {
            long marks = Words.matches(Words.get(text, at), repeated);
            if (marks != 0) {
                return Math.min(limit, at + Words.firstByte(marks));
            }
        }
        return limit;
    }

    /** Passes over a byte-order mark, which each of several files that were joined may have brought. */
    public static int skipMark(byte[] text, int from, int limit) {
        return text[from] == MARK[0] && Words.startsWith(text, from, limit, MARK) ? from + MARK.length : from;
    }
}
