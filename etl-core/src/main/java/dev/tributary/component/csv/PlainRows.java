package dev.tributary.component.csv;

import dev.tributary.component.text.Block;
import dev.tributary.component.text.RowEnds;
import dev.tributary.component.text.TextRows;
import dev.tributary.data.Vector;

/**
 * The fast way through the rows of a block that have all their fields and nothing amiss, with a delimiter of one ASCII
 * byte. It stops at any other row, which {@link CsvScanner} reads.
 */
final class PlainRows {
    private static final int NOT_PLAIN = -1;
    /** The marks that have been found end before the row does. */
    private static final int NEEDS_MORE = -2;

    private final byte[] text;
    private final int limit;
    private final byte delimiter;
    private final int quote;
    private final int[] slotOfField;
    private final RepeatedHeader header;
    private final CsvScanner scanner;
    private final TextRows rows;
    private final Marks marks;

    private long oddSpan;
    private boolean hasQuotedLineEnd;

    /** A field whose slot is negative is not kept. */
    PlainRows(
            CsvDialect dialect,
            int[] slotOfField,
            RepeatedHeader header,
            Block block,
            CsvScanner scanner,
            TextRows rows) {
        text = block.bytes();
        limit = block.length();
        delimiter = dialect.delimiter().utf8()[0];
        quote = dialect.quote().character();
        this.slotOfField = slotOfField;
        this.header = header;
        this.scanner = scanner;
        this.rows = rows;
        marks = new Marks(
                block, delimiter, dialect.quote().exists() ? (byte) quote : delimiter, 2048 + 8 * slotOfField.length);
    }

    static boolean suits(CsvDialect dialect) {
        return dialect.delimiter().utf8().length == 1
                && dialect.rowEnds().isAnyLineEnd()
                && !dialect.spaced()
                && dialect.fields().equals(Leniency.Fields.STRICT);
    }

    /** Returns the start of the first row that it has not added. */
    int split(int start) {
        marks.skipTo(start);
        int row = start;
        while (true) {
            int next = splitRow(row);
            if (next >= 0) {
                row = next;
            } else if (next == NOT_PLAIN || !marks.findMore()) {
                return row;
            }
        }
    }

    /** Returns the start of the next row. */
    private int splitRow(int start) {
        int[] places = marks.places;
        int last = slotOfField.length - 1;
        int mark = marks.next;
        if (mark + last >= marks.count) {
            return NEEDS_MORE;
        }
        int from = start;
        for (int field = 0; field <= last; field++, mark++) {
            int to = places[mark];
            long span = from == to ? 0 : Vector.span(from, to - from);
            if (field < last ? text[to] != delimiter : !isLineEnd(text[to])) {
                mark = passOddField(field, from, mark);
                if (mark < 0) {
                    return mark;
                }
                to = places[mark];
                span = oddSpan;
            }
            if (slotOfField[field] >= 0) {
                rows.set(slotOfField[field], span);
            }
            from = to + 1;
        }
        return addRow(start, from - 1, mark);
    }

    private int addRow(int start, int end, int mark) {
        if (end - start < slotOfField.length || header.isAt(text, start, end) || rows.isFull()) {
            return NOT_PLAIN;
        }
        int feed = text[end] == '\r' && end + 1 < limit && text[end + 1] == '\n' ? 1 : 0;
        if (mark + feed > marks.count) {
            return NEEDS_MORE;
        }
        marks.next = mark + feed;
        int next = end + 1 + feed;
        rows.add(end, next, hasQuotedLineEnd ? RowEnds.ANY_LINE_END.countLines(text, start, next) : 1);
        hasQuotedLineEnd = false;
        return next;
    }

    /** A field with marks inside it. Returns the mark that ends it, and leaves its span in {@link #oddSpan}. */
    private int passOddField(int field, int from, int first) {
        int end = text[from] == quote ? passQuoted(field, from, first) : passUnquoted(field, from, first);
        int following = slotOfField.length - 1 - field;
        if (end + following >= marks.count) {
            return NEEDS_MORE;
        }
        byte ending = text[marks.places[end]];
        boolean endsRight = following > 0 ? ending == delimiter : isLineEnd(ending);
        return endsRight && (text[from] != quote || marks.places[end] == marks.places[end - 1] + 1) ? end : NOT_PLAIN;
    }

    private int passUnquoted(int field, int from, int first) {
        int mark = first;
        for (; mark < marks.count; mark++) {
            byte found = text[marks.places[mark]];
            if (found == delimiter || isLineEnd(found)) {
                oddSpan = Vector.span(from, marks.places[mark] - from);
                break;
            }
            if (found == quote) {
                respell(field);
            }
        }
        return mark;
    }

    /** Returns the mark after the closing quote. */
    private int passQuoted(int field, int open, int first) {
        boolean needsQuotes = false;
        boolean doubled = false;
        for (int mark = first + 1; mark + 1 < marks.count; mark++) {
            int at = marks.places[mark];
            if (text[at] != quote) {
                hasQuotedLineEnd |= isLineEnd(text[at]);
                needsQuotes |= text[at] == delimiter || isLineEnd(text[at]);
            } else if (text[at + 1] == quote) {
                doubled = true;
                mark++;
            } else {
                oddSpan = doubled ? scanner.undouble(open, at) : Vector.span(open + 1, at - open - 1);
                if (!needsQuotes && !doubled && at > open + 1) {
                    respell(field);
                }
                return mark + 1;
            }
        }
        return marks.count;
    }

    private void respell(int field) {
        if (slotOfField[field] >= 0) {
            rows.respell(slotOfField[field]);
        }
    }

    private static boolean isLineEnd(byte value) {
        return value == '\n' || value == '\r';
    }
}
