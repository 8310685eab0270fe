package dev.tributary.data.text;

import dev.tributary.data.Batch;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import dev.tributary.data.value.ExactNumbers;
import dev.tributary.diagnostic.Wording;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.StringJoiner;
import java.util.UUID;
import tools.jackson.core.io.NumberOutput;

/** Writes the values of one type as UTF-8, in the one form that {@link TextParser} reads back exactly. */
public final class TextFormatter {
    /** No number, date or UUID is longer. */
    private static final int LONGEST_FIXED = 42;

    private static final int[] UUID_GROUPS = {4, 2, 2, 2, 6};

    private final Type type;
    private final ValueWriter writer;

    private TextFormatter(Type type) {
        this.type = type;
        writer = writerOf(type);
    }

    /** It is safe for any thread. */
    public static TextFormatter of(Type type) {
        return new TextFormatter(type);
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
    public int write(Vector values, int row, byte[] out, int at) {
        return writer.write(values, row, out, at);
    }

    /** A small method for each type: one switch for every value is slower, since the JIT cannot inline it all. */
    private static ValueWriter writerOf(Type type) {
        int scale = type.scale();
        return switch (type.kind()) {
            case BOOLEAN -> (values, row, out, at) -> writeAscii(values.getLong(row) == 0 ? "false" : "true", out, at);
            case INT32, INT64 -> (values, row, out, at) -> Digits.writeSigned(values.getLong(row), out, at);
            case DECIMAL ->
                type.isWideDecimal()
                        ? (values, row, out, at) ->
                                Digits.writeWideDecimal(values.bytes(), values.start(row), scale, out, at)
                        : (values, row, out, at) -> Digits.writeDecimal(values.getLong(row), scale, out, at);
            case FLOAT64 -> (values, row, out, at) -> writeFloat(values.getDouble(row), out, at);
            case STRING ->
                (values, row, out, at) -> {
                    Words.copy(values.bytes(), values.start(row), out, at, values.length(row));
                    return at + values.length(row);
                };
            case BINARY ->
                (values, row, out, at) ->
                        writeHex(values.bytes(), values.start(row), values.length(row), out, writeAscii("0x", out, at));
            case UUID -> (values, row, out, at) -> writeUuid(values.bytes(), values.start(row), out, at);
            case DATE -> (values, row, out, at) -> IsoDates.writeDate((int) values.getLong(row), out, at);
            case TIME -> (values, row, out, at) -> IsoDates.writeTime(values.getLong(row), out, at);
            case TIMESTAMP -> (values, row, out, at) -> IsoDates.writeTimestamp(values.getLong(row), out, at);
            case TIMESTAMPTZ ->
                (values, row, out, at) ->
                        writeAscii(IsoDates.UTC, out, IsoDates.writeTimestamp(values.getLong(row), out, at));
        };
    }

    /** Room enough for all the values. */
    public long mostBytes(Vector values) {
        return switch (type.kind()) {
            case STRING -> values.byteCount();
            case BINARY -> 2 * (values.byteCount() + values.size());
            default -> (long) LONGEST_FIXED * values.size();
        };
    }

    /** The column as text. */
    public Vector format(Vector values) {
        return type.isText() ? values : format(values, mostBytes(values), this::write);
    }

    /** As {@link TextFormatter#write}. */
    interface ValueWriter {
        int write(Vector values, int row, byte[] out, int at);
    }

    static Vector format(Vector values, long mostBytes, ValueWriter writer) {
        byte[] text = new byte[Math.toIntExact(mostBytes + Words.PADDING)];
        long[] spans = new long[values.size()];
        int at = 0;
        for (int row = 0; row < spans.length; row++) {
            if (!values.isNull(row)) {
                int end = writer.write(values, row, text, at);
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

    /** With the fewest digits that read back. */
    private static int writeFloat(double value, byte[] out, int at) {
        if (!Double.isFinite(value)) {
            return writeAscii(Double.toString(value), out, at);
        }
        if (value == 0) {
            return writeAscii(Double.doubleToRawLongBits(value) == 0 ? "0" : "-0", out, at);
        }
        if (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e7) {
            // Here Java's own form has no exponent.
            int end = NumberOutput.outputDouble(value, out, at);
            return out[end - 1] == '0' ? end - ".0".length() : end;
        }
        BigDecimal shortest = ExactNumbers.shortest(value);
        // BigDecimal itself turns to an exponent below 0.000001.
        boolean plain = Math.abs(value) >= 1 && Math.abs(value) < 1e21;
        return writeAscii(plain ? shortest.toPlainString() : shortest.toString(), out, at);
    }

    private static int writeUuid(byte[] bytes, int start, byte[] out, int at) {
        int from = start;
        int end = at;
        for (int group : UUID_GROUPS) {
            end = writeHex(bytes, from, group, out, end);
            out[end++] = '-';
            from += group;
        }
        return end - 1;
    }

    private static int writeHex(byte[] bytes, int from, int length, byte[] out, int at) {
        for (int index = 0; index < length; index++) {
            out[at + 2 * index] = (byte) HexFormat.of().toHighHexDigit(bytes[from + index]);
            out[at + 2 * index + 1] = (byte) HexFormat.of().toLowHexDigit(bytes[from + index]);
        }
        return at + 2 * length;
    }

    private static int writeAscii(String text, byte[] out, int at) {
        for (int index = 0; index < text.length(); index++) {
            out[at + index] = (byte) text.charAt(index);
        }
        return at + text.length();
    }
}
