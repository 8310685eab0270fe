package dev.tributary.component.csv;

import dev.tributary.component.text.TextRows;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;

/**
 * The fast way through rows that have all their fields, none of them quoted, and a delimiter of one ASCII byte. It marks
 * the delimiters and line ends of 64 bytes at a time, so that finding one field never waits for the one before. It stops
 * at any other row, and near the end of the block; {@link CsvScanner} reads those.
 */
final class PlainRows {
    private static final int CHUNK = 64;
    private static final long ABOVE_LINE_ENDS = Words.repeat((byte) ('\r' + 1));
    /** Multiplying by this gathers the lowest bit of each byte in the top byte. */
    private static final long GATHER = 0x0102040810204080L;

    private final byte delimiter;
    private final long delimiters;
    private final int quote;
    private final int[] slotOfField;
    private final RepeatedHeader header;

    /** A field whose slot is negative is not kept. */
    PlainRows(CsvDialect dialect, int[] slotOfField, RepeatedHeader header) {
        delimiter = dialect.delimiter().utf8()[0];
        delimiters = Words.repeat(delimiter);
        quote = dialect.quote().character();
        this.slotOfField = slotOfField;
        this.header = header;
    }

    static boolean suits(CsvDialect dialect) {
        return dialect.delimiter().utf8().length == 1
                && dialect.rowEnds().isAnyLineEnd()
                && !dialect.spaced()
                && dialect.fields().equals(Leniency.Fields.STRICT);
    }

    /** Returns the start of the first row that it has not added. */
    int split(byte[] text, int start, int limit, TextRows rows) {
        int row = start;
        int from = start;
        int field = 0;
        for (int chunk = start; chunk + CHUNK < limit && text[from] != quote; chunk += CHUNK) {
            for (long marks = marksAt(text, chunk); marks != 0; marks &= marks - 1) {
                int at = chunk + Long.numberOfTrailingZeros(marks);
                byte mark = text[at];
                if (mark == delimiter) {
                    if (field == slotOfField.length - 1 || text[from] == quote) {
                        return row;
                    }
                    keep(field++, from, at, rows);
                    from = at + 1;
                } else if ((mark == '\n' || mark == '\r') && at >= from) {
                    boolean isEmpty = at - row == field;
                    if (field != slotOfField.length - 1
                            || text[from] == quote
                            || isEmpty
                            || header.isAt(text, row, at)
                            || rows.isFull()) {
                        return row;
                    }
                    keep(field, from, at, rows);
                    row = mark == '\r' && text[at + 1] == '\n' ? at + 2 : at + 1;
                    rows.add(at, row, 1);
                    from = row;
                    field = 0;
                }
            }
        }
        return row;
    }

    private void keep(int field, int from, int to, TextRows rows) {
        int slot = slotOfField[field];
        if (slot >= 0) {
            rows.set(slot, from == to ? 0 : Vector.span(from, to - from));
        }
    }

    /** A bit for each delimiter and line end, and for a few other bytes. */
    private long marksAt(byte[] text, int chunk) {
        long marks = 0;
        for (int at = 0; at < CHUNK; at += Long.BYTES) {
            long word = Words.get(text, chunk + at);
            long found = (((word ^ delimiters) - Words.ONES) | (word - ABOVE_LINE_ENDS)) & ~word & Words.HIGH_BITS;
            marks |= ((found >>> 7) * GATHER) >>> 56 << at;
        }
        return marks;
    }
}
