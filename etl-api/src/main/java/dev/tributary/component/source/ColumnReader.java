package dev.tributary.component.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Vector;
import dev.tributary.data.text.Blanks;
import dev.tributary.data.text.TextParser;
import dev.tributary.data.text.TextStyle;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a source's text into its declared columns. Safe for any thread. */
public final class ColumnReader {
    private final List<SourceColumn> columns;
    private final List<TextParser> parsers;
    private final byte @Nullable [] nullText;

    /** Tells whether the text at an offset was quoted. Such text is text, even if it is blank or spells NULL. */
    public interface Quoting {
        Quoting NONE = (bytes, start) -> false;

        boolean isQuoted(byte[] bytes, int start);
    }

    /** Each column adds its own format to the style. */
    public ColumnReader(List<SourceColumn> columns, TextStyle style, @Nullable String nullText) {
        this.columns = columns;
        parsers = columns.stream()
                .map(column -> new TextParser(column.type(), style.withFormat(column.format())))
                .toList();
        this.nullText = nullText == null ? null : nullText.getBytes(UTF_8);
    }

    /** {@code text} has a column of text for each declared one. A value that does not fit becomes NULL and a fault. */
    public Batch read(Batch text, Quoting quoting, List<RowFault> faults) {
        return read(text, quoting, faults, new BitSet());
    }

    /** The same, marking each column with a value that would not be written as it was read. */
    public Batch read(Batch text, Quoting quoting, List<RowFault> faults, BitSet respelled) {
        Vector[] converted = new Vector[columns.size()];
        for (int column = 0; column < converted.length; column++) {
            converted[column] = read(column, text.column(column), quoting, faults, respelled);
        }
        return new Batch(text.size(), converted);
    }

    /** The same for the declared column with this index. */
    public Vector read(int column, Vector text, Quoting quoting, List<RowFault> faults) {
        return read(column, text, quoting, faults, new BitSet());
    }

    private Vector read(int column, Vector text, Quoting quoting, List<RowFault> faults, BitSet respelled) {
        SourceColumn declared = columns.get(column);
        boolean isText = declared.type().isText();
        Vector tidy = nullText == null && !declared.trim()
                ? text
                : tidy(text, declared.trim() || !isText, isText ? quoting : Quoting.NONE);
        if (!tidy.equals(text)) {
            respelled.set(column);
        }
        return parsers.get(column).parse(tidy, column, faults, () -> respelled.set(column));
    }

    /** The same vector, if there is nothing to change. */
    private Vector tidy(Vector text, boolean trim, Quoting quoting) {
        byte[] bytes = text.bytes();
        long[] spans = new long[text.size()];
        boolean[] nulls = new boolean[text.size()];
        boolean changed = false;
        for (int row = 0; row < spans.length; row++) {
            long span = trim ? Blanks.strip(bytes, text.getLong(row)) : text.getLong(row);
            boolean meansNull = (Vector.lengthOf(span) == 0 && text.length(row) > 0) || spellsNull(bytes, span);
            nulls[row] = text.isNull(row) || (meansNull && !quoting.isQuoted(bytes, text.start(row)));
            spans[row] = nulls[row] ? 0 : span;
            changed |= spans[row] != text.getLong(row);
        }
        return changed ? new Vector(spans.length, spans, nulls, bytes) : text;
    }

    private boolean spellsNull(byte[] bytes, long span) {
        int start = Vector.startOf(span);
        return nullText != null
                && Arrays.equals(bytes, start, start + Vector.lengthOf(span), nullText, 0, nullText.length);
    }
}
