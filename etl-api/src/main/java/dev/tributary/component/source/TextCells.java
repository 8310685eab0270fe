package dev.tributary.component.source;

import dev.tributary.data.Batch;
import dev.tributary.data.Vector;
import java.util.Arrays;

/** Gathers the text of a batch for a source that meets its values one by one. Cells may be set in any order. */
public final class TextCells {
    private final long[][] spans;
    private final Utf8Buffer bytes;
    private int size;

    public TextCells(int columns, int expectedRows, int expectedBytes) {
        spans = new long[columns][expectedRows + 1];
        bytes = new Utf8Buffer(expectedBytes + 1);
        // So that no text has the span 0, which is NULL.
        bytes.endAt(1);
    }

    /** The finished rows, and so the index of the one being read. */
    public int size() {
        return size;
    }

    public int byteCount() {
        return bytes.length();
    }

    /** Keeps text, and returns its span. */
    public long store(Utf8Buffer text) {
        return bytes.append(text.bytes(), 0, text.length());
    }

    public long store(String text) {
        return bytes.append(text);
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
            columns[column] = Vector.ofSpans(size, spans[column], bytes.bytes());
        }
        return new Batch(size, columns);
    }
}
