package dev.tributary.component.source;

import dev.tributary.data.Batch;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import java.util.Arrays;

/** Gathers the text of a batch for a source whose parser gives characters. Cells may be set in any order. */
public final class TextCells {
    private final long[][] spans;
    private byte[] bytes;

    /** Not 0, so that no text has the span 0, which is NULL. */
    private int used = 1;

    private int size;

    public TextCells(int columns, int expectedRows, int expectedBytes) {
        spans = new long[columns][expectedRows + 1];
        bytes = new byte[expectedBytes + Words.PADDING + 1];
    }

    /** The finished rows, and so the index of the one being read. */
    public int size() {
        return size;
    }

    public int byteCount() {
        return used;
    }

    /** Keeps text as UTF-8, and returns its span. Half of a surrogate pair becomes U+FFFD. */
    public long store(TextBuffer text) {
        char[] letters = text.letters();
        int length = text.length();
        makeRoom(length);
        byte[] out = bytes;
        int start = used;
        for (int at = 0; at < length; at++) {
            char letter = letters[at];
            if (letter >= 0x80) {
                return storeBeyondAscii(text, at);
            }
            out[start + at] = (byte) letter;
        }
        used += length;
        return Vector.span(start, length);
    }

    private long storeBeyondAscii(TextBuffer text, int ascii) {
        makeRoom(ascii + 3 * (text.length() - ascii));
        int start = used;
        used += ascii;
        for (int at = ascii; at < text.length(); ) {
            int point = Character.codePointAt(text.letters(), at, text.length());
            at += Character.charCount(point);
            point = point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE ? 0xFFFD : point;
            used = Words.putUtf8(point, bytes, used);
        }
        return Vector.span(start, used - start);
    }

    private void makeRoom(int more) {
        int needed = used + more + Words.PADDING;
        if (needed > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(needed, bytes.length + bytes.length / 2));
        }
    }

    /** A cell that is never set is NULL. */
    public void set(int column, int row, long span) {
        spans[column][row] = span;
    }

    public void endRow() {
        if (++size == spans[0].length) {
            Arrays.setAll(spans, column -> Arrays.copyOf(spans[column], 2 * size));
        }
    }

    /** The finished rows. Nothing may be stored or set afterwards. */
    public Batch build() {
        Vector[] columns = new Vector[spans.length];
        for (int column = 0; column < columns.length; column++) {
            columns[column] = Vector.ofSpans(size, spans[column], bytes);
        }
        return new Batch(size, columns);
    }
}
