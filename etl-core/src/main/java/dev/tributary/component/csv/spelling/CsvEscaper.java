package dev.tributary.component.csv.spelling;

import dev.tributary.data.Type;
import dev.tributary.data.Vector;

/** Writes the text of one column as LOAD DATA or COPY reads it. */
final class CsvEscaper implements FieldWriter {
    private final Escape escape;
    private final Type type;
    private final byte quote;
    private final boolean isEnclosed;
    private final boolean[] needsEscape = new boolean[256];

    CsvEscaper(CsvStyle style, Type type, boolean isEnclosed) {
        this.type = type;
        this.isEnclosed = isEnclosed;
        escape = style.escape();
        quote = (byte) style.quote().character();
        for (byte value : new byte[] {
            '\\',
            '\n',
            '\r',
            '\t',
            style.delimiter().utf8()[0],
            style.rowDelimiter().utf8()[0]
        }) {
            needsEscape[value & 0xFF] = true;
        }
        if (escape == Escape.MYSQL) {
            for (byte value : new byte[] {0, 0x1A, quote}) {
                needsEscape[value & 0xFF] = true;
            }
        }
    }

    @Override
    public int write(Vector values, int row, byte[] out, int start) {
        byte[] text = values.bytes();
        int from = values.start(row);
        int to = from + values.length(row);
        int at = start;
        if (isEnclosed) {
            out[at++] = quote;
        }
        if (escape == Escape.MYSQL && type.equals(Type.BOOLEAN)) {
            // MySQL would load either word as 0.
            out[at++] = (byte) (text[from] == 't' ? '1' : '0');
            from = to;
        } else if (escape == Escape.POSTGRESQL && type.equals(Type.BINARY)) {
            // Its hex digits follow \x, not 0x.
            out[at++] = '\\';
            out[at++] = '\\';
            from++;
        }
        for (; from < to; from++) {
            if (needsEscape[text[from] & 0xFF]) {
                out[at++] = '\\';
                out[at++] = escape.letterOf(text[from]);
            } else {
                out[at++] = text[from];
            }
        }
        if (isEnclosed) {
            out[at++] = quote;
        }
        return at;
    }

    @Override
    public int writeNull(byte[] out, int at) {
        out[at] = '\\';
        out[at + 1] = 'N';
        return at + 2;
    }
}
