package dev.tributary.jdbc.dialect.postgresql;

import static java.time.ZoneOffset.UTC;

import dev.tributary.data.Batch;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import dev.tributary.jdbc.dialect.DbColumn;
import dev.tributary.jdbc.dialect.Export;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Whole lines of what COPY writes as text. Their values are decoded where they lie. */
final class CopyLines implements Export.Lines {
    /** Where the first line begins: not at 0, so that no value has the span 0, which is NULL. */
    static final int START = 1;

    private static final long TABS = Words.repeat((byte) '\t');
    private static final long LINE_ENDS = Words.repeat((byte) '\n');
    private static final long BACKSLASHES = Words.repeat((byte) '\\');
    private static final byte[] UTC = "+00".getBytes(StandardCharsets.US_ASCII);

    private final byte[] text;
    private final int rows;
    private final List<DbColumn> columns;
    private int at = START;

    /** {@code text} must be padded. */
    CopyLines(byte[] text, int rows, List<DbColumn> columns) {
        this.text = text;
        this.rows = rows;
        this.columns = columns;
    }

    @Override
    public int bytes() {
        return text.length;
    }

    @Override
    public Batch split() {
        long[][] spans = new long[columns.size()][rows];
        for (int row = 0; row < rows; row++) {
            splitLine(spans, row);
        }
        Vector[] values = new Vector[spans.length];
        for (int column = 0; column < values.length; column++) {
            respell(columns.get(column), spans[column]);
            values[column] = Vector.ofSpans(rows, spans[column], text);
        }
        return new Batch(rows, values);
    }

    private void splitLine(long[][] spans, int row) {
        for (long[] column : spans) {
            int start = at;
            at = nextSpecial(start);
            column[row] = text[at] == '\\' ? decodeRest(start) : Vector.span(start, at - start);
            at++;
        }
    }

    private int nextSpecial(int from) {
        for (int next = from; ; next += Long.BYTES) {
            long word = Words.get(text, next);
            long marks = Words.matches(word, TABS) | Words.matches(word, LINE_ENDS) | Words.matches(word, BACKSLASHES);
            if (marks != 0) {
                return next + Words.firstByte(marks);
            }
        }
    }

    private long decodeRest(int start) {
        if (text[at + 1] == 'N') {
            at += 2;
            return 0;
        }
        int end = at;
        for (byte letter = text[at]; letter != '\t' && letter != '\n'; letter = text[++at]) {
            text[end++] = letter == '\\' ? (byte) "\\\b\f\n\r\t\013".charAt("\\bfnrtv".indexOf(text[++at])) : letter;
        }
        return Vector.span(start, end - start);
    }

    /** Turns t into 1 and +00 into Z, which are read without making a String. */
    private void respell(DbColumn column, long[] spans) {
        boolean isBoolean = column.isOfType("bool");
        for (int row = 0, count = isBoolean || column.isOfType("timestamptz") ? rows : 0; row < count; row++) {
            int start = Vector.startOf(spans[row]);
            int offset = start + Vector.lengthOf(spans[row]) - UTC.length;
            if (isBoolean) {
                text[start] = (byte) (text[start] == 't' ? '1' : '0');
            } else if (offset > start && Words.startsWith(text, offset, text.length, UTC)) {
                text[offset] = 'Z';
                spans[row] = Vector.span(start, offset + 1 - start);
            }
        }
    }
}
