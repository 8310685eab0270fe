package dev.tributary.component.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.data.Words;
import dev.tributary.diagnostic.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What ends a row: any of CR, LF and CRLF, a declared delimiter, or its length. */
public sealed class RowEnds {
    public static final RowEnds ANY_LINE_END = new RowEnds(List.of("\r\n", "\n", "\r"));

    private final byte[][] longestFirst;
    private final boolean hasLineEnd;

    private RowEnds(List<String> endings) {
        longestFirst = endings.stream().map(ending -> ending.getBytes(UTF_8)).toArray(byte[][]::new);
        hasLineEnd = !endings.isEmpty()
                && (endings.get(0).contains("\n") || endings.get(0).contains("\r"));
    }

    /** A declared LF also matches CRLF: otherwise a checkout on Windows would leave a CR in each row's last value. */
    public static RowEnds of(@Nullable Separator declared) {
        if (declared == null) {
            return ANY_LINE_END;
        }
        String text = declared.text();
        return new RowEnds(
                text.contains("\n") && !text.contains("\r")
                        ? List.of(text.replace("\n", "\r\n"), text)
                        : List.of(text));
    }

    /** For a file in which a CR before the LF is data. */
    public static RowEnds exactly(String ending) {
        return new RowEnds(List.of(ending));
    }

    /** For rows with nothing between them. */
    public static RowEnds after(int width, Ruler ruler) {
        return new Counted(width, ruler);
    }

    /** Every ending begins with this byte or with {@link #otherFirstByte}. */
    public byte firstByte() {
        return longestFirst[0][0];
    }

    public byte otherFirstByte() {
        return longestFirst[Math.min(1, longestFirst.length - 1)][0];
    }

    @SuppressWarnings("ReferenceEquality")
    public boolean isAnyLineEnd() {
        return this == ANY_LINE_END;
    }

    /** The length of the ending at {@code at}, or 0. */
    public int lengthAt(byte[] text, int at, int limit) {
        if (isAnyLineEnd()) {
            return at < limit ? lineEndAt(text, at, limit) : 0;
        }
        for (byte[] ending : longestFirst) {
            if (Words.startsWith(text, at, limit, ending)) {
                return ending.length;
            }
        }
        return 0;
    }

    /** Where the next ending begins, or {@code limit}. */
    public int find(byte[] text, int from, int limit) {
        long first = Words.repeat(firstByte());
        long other = Words.repeat(otherFirstByte());
        int at = from;
        while (at < limit) {
            long word = Words.get(text, at);
            int skipped = Words.firstByte(Words.matches(word, first) | Words.matches(word, other));
            at += skipped;
            if (skipped < Long.BYTES) {
                if (lengthAt(text, at, limit) > 0) {
                    return at;
                }
                at++;
            }
        }
        return limit;
    }

    /** Where the row after the one at {@code from} begins, or {@code limit}. */
    public int next(byte[] text, int from, int limit) {
        int end = find(text, from, limit);
        return end + lengthAt(text, end, limit);
    }

    public int find(Block block, int from) {
        return find(block.bytes(), from, block.length());
    }

    public int next(Block block, int from) {
        return next(block.bytes(), from, block.length());
    }

    /** The text of the row at {@code start}, without its end. */
    public String rowAt(Block block, int start) {
        return block.text(start, find(block, start));
    }

    /** The start of the last row that begins at or before {@code at}; 0 if it is the first. */
    int rowStartBefore(byte[] text, int at, int limit) {
        for (int end = at; end > 0; end--) {
            for (byte[] ending : longestFirst) {
                if (end >= ending.length && lengthAt(text, end - ending.length, limit) == ending.length) {
                    return end;
                }
            }
        }
        return 0;
    }

    /** The lines in some whole rows, as an editor counts them. Where rows do not end lines, each counts as one. */
    public int countLines(byte[] text, int from, int to) {
        RowEnds counted = hasLineEnd ? ANY_LINE_END : this;
        int lines = 0;
        for (int at = counted.find(text, from, to);
                at < to;
                at = counted.find(text, at + counted.lengthAt(text, at, to), to)) {
            lines++;
        }
        return lines;
    }

    /** The place of an offset, given the start and the line of a row at or before it. */
    public Position positionOf(String file, byte[] text, int rowStart, long line, int offset) {
        int lineStart = Math.max(rowStart, (hasLineEnd ? ANY_LINE_END : this).rowStartBefore(text, offset, offset));
        return new Position(
                file, line + countLines(text, rowStart, offset), Words.characters(text, lineStart, offset) + 1L);
    }

    private static int lineEndAt(byte[] text, int at, int limit) {
        if (text[at] == '\r') {
            return at + 1 < limit && text[at + 1] == '\n' ? 2 : 1;
        }
        return text[at] == '\n' ? 1 : 0;
    }

    /** Rows that end after so many characters or bytes. They are counted from the start of the text, which must begin a row. */
    static final class Counted extends RowEnds {
        private final int width;
        private final Ruler ruler;

        private Counted(int width, Ruler ruler) {
            super(List.of());
            this.width = width;
            this.ruler = ruler;
        }

        @Override
        public int find(byte[] text, int from, int limit) {
            return ruler.skip(text, from, width, limit);
        }

        @Override
        int rowStartBefore(byte[] text, int at, int limit) {
            int start = 0;
            for (int next = find(text, 0, limit); next <= at && next < limit; next = find(text, next, limit)) {
                start = next;
            }
            return start;
        }

        @Override
        public int countLines(byte[] text, int from, int to) {
            return ruler.length(text, from, to) / width;
        }

        @Override
        public Position positionOf(String file, byte[] text, int rowStart, long line, int offset) {
            int before = ruler.length(text, rowStart, offset);
            return new Position(file, line + before / width, before % width + 1L);
        }
    }
}
