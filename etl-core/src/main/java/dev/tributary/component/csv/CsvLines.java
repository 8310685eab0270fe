package dev.tributary.component.csv;

import dev.tributary.data.Batch;
import dev.tributary.data.Bundle;
import dev.tributary.data.Column;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import dev.tributary.data.text.TextParser;
import dev.tributary.data.text.TextStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Rows as the text that they were read from, for the fields that are spelled just as we would write them. A destination
 * with the same delimiter and quote copies those instead of formatting them. Each row has all its fields, and each
 * quote that opens a field is closed at its end.
 */
final class CsvLines implements Bundle {
    private final CsvStyle style;
    private final List<Field> fields;
    private final Vector rows;
    /** Where each field begins in each row, as far as that has been needed. The last begins one past the row's end. */
    private final int[] @Nullable [] starts;

    private final @Nullable Vector[] columns;

    /** One field of a source, for as long as its rows flow. */
    static final class Field {
        /** More than are read to word a message or to set a few rows aside. */
        private static final long MANY_ROWS = 10_000;

        private final Type type;
        private final AtomicLong rowsRead = new AtomicLong();
        private @Nullable TextParser parser;

        Field(Type type) {
            this.type = type;
        }

        private Vector read(Vector text) {
            rowsRead.addAndGet(text.size());
            if (type.isText()) {
                return text;
            }
            parser = parser == null ? new TextParser(type, TextStyle.PLAIN) : parser;
            List<RowFault> faults = new ArrayList<>();
            Vector values = parser.parse(text, 0, faults);
            if (!faults.isEmpty()) {
                throw new IllegalStateException("a value that was read once cannot be read again as " + type);
            }
            return values;
        }
    }

    CsvLines(CsvStyle style, List<Field> fields, Vector rows) {
        this.style = style;
        this.fields = fields;
        this.rows = rows;
        starts = new int[fields.size() + 1][];
        columns = new Vector[fields.size()];
    }

    CsvStyle style() {
        return style;
    }

    @Override
    public Vector rows() {
        return rows;
    }

    @Override
    public int width() {
        return fields.size();
    }

    @Override
    public Type type(int field) {
        return fields.get(field).type;
    }

    @Override
    public Vector column(int field) {
        Vector known = columns[field];
        if (known == null) {
            known = fields.get(field).read(unquote(spans(field, field + 1)));
            columns[field] = known;
        }
        return known;
    }

    @Override
    public boolean isInDemand(int field) {
        return fields.get(field).rowsRead.get() > Field.MANY_ROWS;
    }

    @Override
    public Bundle part(int from, int to) {
        return to - from == width()
                ? this
                : new CsvLines(style, fields.subList(from, to), rows.withSpans(spans(from, to), rows.bytes()));
    }

    @Override
    public Bundle with(Vector other) {
        return new CsvLines(style, fields, other);
    }

    @Override
    public Vector rowsOf(Batch values) {
        List<Type> types = fields.stream().map(field -> field.type).toList();
        Bundle same = values.bundleAt(0, types, other -> other instanceof CsvLines lines && lines.style.equals(style));
        if (same != null && same.width() == width()) {
            return same.rows();
        }
        List<Column> unnamed = new ArrayList<>();
        types.forEach(type -> unnamed.add(new Column("field " + unnamed.size(), type)));
        return new CsvFormatter(style, new Schema(unnamed), List.of()).lines(values, byte[]::new);
    }

    /** The text of some fields, with 0 where there is none. */
    private long[] spans(int from, int to) {
        int[] begins = startsOf(from);
        int[] nexts = startsOf(to);
        long[] spans = new long[begins.length];
        for (int row = 0; row < spans.length; row++) {
            int length = nexts[row] - 1 - begins[row];
            spans[row] = length <= 0 ? 0 : Vector.span(begins[row], length);
        }
        return spans;
    }

    private synchronized int[] startsOf(int field) {
        int known = field;
        while (starts[known] == null && known % width() != 0) {
            known--;
        }
        int[] found = starts[known] != null ? starts[known] : edges(known > 0);
        starts[known] = found;
        while (known < field) {
            found = skipField(found);
            starts[++known] = found;
        }
        return found;
    }

    private int[] edges(boolean ends) {
        int[] edges = new int[rows.size()];
        for (int row = 0; row < edges.length; row++) {
            edges[row] = rows.isNull(row) ? 0 : rows.start(row) + (ends ? rows.length(row) + 1 : 0);
        }
        return edges;
    }

    /** Never the last field, so every row that is not NULL has a delimiter after it. */
    private int[] skipField(int[] from) {
        byte delimiter = style.delimiter().utf8()[0];
        int quote = style.quote().character();
        int[] next = new int[from.length];
        for (int row = 0; row < next.length; row++) {
            next[row] = rows.isNull(row) ? 0 : afterField(rows.bytes(), from[row], delimiter, quote);
        }
        return next;
    }

    private static int afterField(byte[] text, int start, byte delimiter, int quote) {
        int at = start;
        while (text[at] == quote) {
            at = Words.find(text, at + 1, (byte) quote) + 1;
        }
        return Words.find(text, at, delimiter) + 1;
    }

    private Vector unquote(long[] spans) {
        byte[] text = rows.bytes();
        int quote = style.quote().character();
        boolean hasDoubled = false;
        for (int row = 0; row < spans.length; row++) {
            int start = Vector.startOf(spans[row]);
            if (spans[row] != 0 && text[start] == quote) {
                int inside = Vector.lengthOf(spans[row]) - 2;
                spans[row] = Vector.span(start + 1, inside);
                hasDoubled |= Words.find(text, start + 1, (byte) quote) <= start + inside;
            }
        }
        return hasDoubled ? undouble(spans, text, quote) : Vector.ofSpans(spans.length, spans, text);
    }

    private static Vector undouble(long[] spans, byte[] text, int quote) {
        byte[] out =
                new byte[Math.toIntExact(new Vector(spans.length, spans, null, text).byteCount() + 1 + Words.PADDING)];
        for (int row = 0, at = 1; row < spans.length; row++) {
            int start = Vector.startOf(spans[row]);
            int length = Vector.lengthOf(spans[row]);
            int end = at + length;
            if (start > 0 && text[start - 1] == quote) {
                end = CsvScanner.undouble(text, start, start + length, quote, out, at);
            } else {
                Words.copy(text, start, out, at, length);
            }
            spans[row] = spans[row] == 0 ? 0 : Vector.span(at, end - at);
            at = end;
        }
        return Vector.ofSpans(spans.length, spans, out);
    }
}
