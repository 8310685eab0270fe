package dev.tributary.component.csv.spelling;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.Batch;
import dev.tributary.data.Column;
import dev.tributary.data.RawFields;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import dev.tributary.data.text.TextParser;
import dev.tributary.data.text.TextStyle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Rows as the text that they were read from, for the fields that are spelled just as we would write them. A destination
 * with the same delimiter and quote copies those instead of formatting them. Each row has all its fields, and each
 * quote that opens a field is closed at its end.
 */
public final class CsvLines implements RawFields {
    final CsvStyle style;
    private final List<Field> fields;
    private final Vector rows;
    /** The rows from each field on, as far as that has been needed. */
    private final @Nullable Vector[] rests;

    private final @Nullable Vector[] columns;
    private int columnsTaken;

    /** One field of a source, for as long as its rows flow. */
    public static final class Field {
        /** More than are read to word a message or to set a few rows aside. */
        private static final long MANY_ROWS = 10_000;

        private final Type type;
        private final AtomicLong rowsRead = new AtomicLong();
        private @Nullable TextParser parser;

        public Field(Type type) {
            this.type = type;
        }

        public Type type() {
            return type;
        }

        private Vector read(Vector text) {
            rowsRead.addAndGet(text.size());
            if (type.isText()) {
                return text;
            }
            List<RowFault> faults = new ArrayList<>();
            Vector values = parser().parse(text, 0, faults);
            if (!faults.isEmpty()) {
                throw new IllegalStateException("a value that was read once cannot be read again as " + type);
            }
            return values;
        }

        private synchronized TextParser parser() {
            parser = parser == null ? new TextParser(type, TextStyle.PLAIN) : parser;
            return parser;
        }
    }

    public CsvLines(CsvStyle style, List<Field> fields, Vector rows) {
        this.style = style;
        this.fields = fields;
        this.rows = rows;
        rests = new Vector[fields.size()];
        rests[0] = rows;
        columns = new Vector[fields.size()];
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
    public long mostValueBytes() {
        long total = rows.byteCount();
        for (int field = 0; field < width(); field++) {
            total += type(field).isWideDecimal() ? 2L * Long.BYTES * rows.size() : 0;
        }
        return total;
    }

    /** For each field its rest and its column, whose bytes are a copy where quotes were doubled. */
    @Override
    public long mostKeptBytes() {
        return 2L * Long.BYTES * width() * rows.size() + mostValueBytes();
    }

    @Override
    public Vector column(int field) {
        Vector known = columns[field];
        return known != null ? known : keep(field, fields.get(field).read(unquote(textOf(field, field + 1))));
    }

    /** Of threads that raced to take a column out, the first gives it to all. */
    private synchronized Vector keep(int field, Vector taken) {
        Vector first = columns[field];
        if (first != null) {
            return first;
        }
        columns[field] = taken;
        if (++columnsTaken == width()) {
            Arrays.fill(rests, 1, width(), null);
        }
        return taken;
    }

    @Override
    public boolean isInDemand(int field) {
        return fields.get(field).rowsRead.get() > Field.MANY_ROWS;
    }

    @Override
    public RawFields part(int from, int to) {
        return to - from == width() ? this : new CsvLines(style, fields.subList(from, to), textOf(from, to));
    }

    @Override
    public RawFields with(Vector other) {
        return new CsvLines(style, fields, other);
    }

    @Override
    public Vector rowsOf(Batch values) {
        List<Type> types = fields.stream().map(field -> field.type).toList();
        RawFields same =
                values.rawFieldsAt(0, types, other -> other instanceof CsvLines lines && lines.style.equals(style));
        if (same != null && same.width() == width()) {
            return same.rows();
        }
        List<Column> unnamed = new ArrayList<>();
        types.forEach(type -> unnamed.add(new Column("field " + unnamed.size(), type)));
        return new CsvFormatter(style, new Schema(unnamed), List.of()).lines(values, byte[]::new);
    }

    private synchronized Vector textOf(int from, int to) {
        int known = Math.min(to, width() - 1);
        while (rests[known] == null) {
            known--;
        }
        for (; known < (to < width() ? to : from); known++) {
            rests[known + 1] = skipField(requireNonNull(rests[known]));
        }
        Vector rest = requireNonNull(rests[from]);
        return to < width() ? upTo(rest, requireNonNull(rests[to])) : rest;
    }

    private static Vector upTo(Vector rest, Vector later) {
        long[] spans = new long[rest.size()];
        for (int row = 0; row < spans.length; row++) {
            spans[row] = rest.isNull(row) ? 0 : rest.getLong(row) - later.length(row) - 1;
        }
        return rest.withSpans(spans, rest.bytes());
    }

    /** Never the last field, so every row that is not NULL has a delimiter after it. */
    private Vector skipField(Vector rest) {
        byte delimiter = style.delimiter().utf8()[0];
        int quote = style.quote().character();
        long[] spans = new long[rest.size()];
        for (int row = 0; row < spans.length; row++) {
            if (!rest.isNull(row)) {
                int next = afterField(rest.bytes(), rest.start(row), delimiter, quote);
                spans[row] = Vector.span(next, rest.start(row) + rest.length(row) - next);
            }
        }
        return rest.withSpans(spans, rest.bytes());
    }

    private static int afterField(byte[] text, int start, byte delimiter, int quote) {
        int at = start;
        while (text[at] == quote) {
            at = Words.find(text, at + 1, (byte) quote) + 1;
        }
        return Words.find(text, at, delimiter) + 1;
    }

    private Vector unquote(Vector field) {
        long[] spans = new long[field.size()];
        byte[] text = rows.bytes();
        int quote = style.quote().character();
        boolean hasDoubled = false;
        for (int row = 0; row < spans.length; row++) {
            int start = field.start(row);
            spans[row] = field.length(row) == 0 ? 0 : field.getLong(row);
            if (spans[row] != 0 && text[start] == quote) {
                int inside = field.length(row) - 2;
                spans[row] = Vector.span(start + 1, inside);
                hasDoubled |= Words.find(text, start + 1, (byte) quote) <= start + inside;
            }
        }
        return hasDoubled ? undouble(field, spans, quote) : Vector.ofSpans(spans.length, spans, text);
    }

    private static Vector undouble(Vector field, long[] spans, int quote) {
        byte[] text = field.bytes();
        byte[] out = new byte[Math.toIntExact(field.byteCount() + 1 + Words.PADDING)];
        for (int row = 0, at = 1; row < spans.length; row++) {
            int start = Vector.startOf(spans[row]);
            int length = Vector.lengthOf(spans[row]);
            int end = at + length;
            if (length < field.length(row)) {
                end = Quote.undouble(text, start, start + length, quote, out, at);
            } else {
                Words.copy(text, start, out, at, length);
            }
            spans[row] = spans[row] == 0 ? 0 : Vector.span(at, end - at);
            at = end;
        }
        return Vector.ofSpans(spans.length, spans, out);
    }
}
