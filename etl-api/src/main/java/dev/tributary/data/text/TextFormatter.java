package dev.tributary.data.text;

import dev.tributary.data.Batch;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import dev.tributary.diagnostic.Wording;
import java.util.HexFormat;
import java.util.StringJoiner;
import java.util.UUID;

/** Writes the values of one type as UTF-8, in the one form that {@link TextParser} reads back exactly. */
public abstract class TextFormatter {
    /** No number, date or UUID is longer. */
    private static final int LONGEST_FIXED = 42;

    TextFormatter() {}

    public static TextFormatter of(Type type) {
        return switch (type.kind()) {
            case STRING -> new Strings();
            case BINARY -> new Binary();
            case UUID -> new Uuids();
            case BOOLEAN -> new Booleans();
            case INT32, INT64, DECIMAL, FLOAT64 -> NumberFormatters.of(type);
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> DateFormatters.of(type);
        };
    }

    /** The key or the values of a row, for a message: {@code Id 7, Name "Ann"}. */
    public static String describe(Schema schema, int[] columns, Batch batch, int row) {
        StringJoiner described = new StringJoiner(", ");
        for (int column : columns) {
            Type type = schema.type(column);
            Vector values = batch.column(column);
            String value = values.isNull(row) ? "NULL" : of(type).toString(values, row);
            described.add(schema.column(column).name() + " "
                    + (type.isText() && !values.isNull(row) ? Wording.quoted(value) : value));
        }
        return described.toString();
    }

    /** Writes a value that is not NULL, and returns its end. It may overwrite {@link Words#PADDING} bytes more. */
    public abstract int write(Vector values, int row, byte[] out, int at);

    /** Room enough for all the values. */
    public long mostBytes(Vector values) {
        return (long) LONGEST_FIXED * values.size();
    }

    /** The column as text. */
    public Vector format(Vector values) {
        byte[] text = new byte[Math.toIntExact(mostBytes(values) + Words.PADDING)];
        long[] spans = new long[values.size()];
        int at = 0;
        for (int row = 0; row < spans.length; row++) {
            if (!values.isNull(row)) {
                int end = write(values, row, text, at);
                spans[row] = Vector.span(at, end - at);
                at = end;
            }
        }
        return values.withSpans(spans, text);
    }

    /** One value that is not NULL. */
    public String toString(Vector values, int row) {
        return format(values.slice(row, row + 1)).getString(0);
    }

    static int writeAscii(String text, byte[] out, int at) {
        for (int index = 0; index < text.length(); index++) {
            out[at + index] = (byte) text.charAt(index);
        }
        return at + text.length();
    }

    private static int writeHex(byte[] bytes, int from, int length, byte[] out, int at) {
        for (int index = 0; index < length; index++) {
            out[at + 2 * index] = (byte) HexFormat.of().toHighHexDigit(bytes[from + index]);
            out[at + 2 * index + 1] = (byte) HexFormat.of().toLowHexDigit(bytes[from + index]);
        }
        return at + 2 * length;
    }

    private static final class Strings extends TextFormatter {
        @Override
        public int write(Vector values, int row, byte[] out, int at) {
            Words.copy(values.bytes(), values.start(row), out, at, values.length(row));
            return at + values.length(row);
        }

        @Override
        public long mostBytes(Vector values) {
            return values.byteCount();
        }

        @Override
        public Vector format(Vector values) {
            return values;
        }
    }

    private static final class Binary extends TextFormatter {
        @Override
        public int write(Vector values, int row, byte[] out, int at) {
            return writeHex(values.bytes(), values.start(row), values.length(row), out, writeAscii("0x", out, at));
        }

        @Override
        public long mostBytes(Vector values) {
            return 2 * (values.byteCount() + values.size());
        }
    }

    private static final class Uuids extends TextFormatter {
        private static final int[] GROUPS = {4, 2, 2, 2, 6};

        @Override
        public int write(Vector values, int row, byte[] out, int at) {
            int from = values.start(row);
            int end = at;
            for (int group : GROUPS) {
                end = writeHex(values.bytes(), from, group, out, end);
                out[end++] = '-';
                from += group;
            }
            return end - 1;
        }
    }

    private static final class Booleans extends TextFormatter {
        @Override
        public int write(Vector values, int row, byte[] out, int at) {
            return writeAscii(values.getLong(row) == 0 ? "false" : "true", out, at);
        }
    }
}
