package dev.tributary.data.key;

import dev.tributary.data.Collation;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import java.util.UUID;

/** The ways to write one column of a key. Each writes into zeros, and NULL is written as zeros alone. */
enum KeyCode {
    /** Four bytes, so that two fit in a word. Only NULL and the least int need a fifth to tell them apart. */
    NARROW,
    /** One word, so that it sorts in one go. Only NULL and the least long need a ninth byte to tell them apart. */
    LONG,
    /** A mark that carries the sign, and 16 bytes. */
    WIDE_DECIMAL,
    /** The same, with no sign. */
    UUID,
    /** UTF-8 has no byte above 0xF4, so adding 2 to each frees 1 for the end and 0 for NULL, with no escapes. */
    TEXT,
    /** A mark for "not NULL", a language's sort key, which has no 0, and a 0 for the end. */
    SORT_KEY,
    /** A mark for "not NULL", the bytes with 0 and 1 escaped as 1 1 and 1 2, and a 0 for the end. */
    BYTES;

    private static final int WIDE_BYTES = 16;

    static KeyCode of(Type type, Collation collation) {
        return switch (type.kind()) {
            case BOOLEAN, INT32, DATE -> NARROW;
            case INT64, FLOAT64, TIME, TIMESTAMP, TIMESTAMPTZ -> LONG;
            case DECIMAL -> type.isWideDecimal() ? WIDE_DECIMAL : LONG;
            case UUID -> UUID;
            case STRING -> collation.givesText() ? TEXT : SORT_KEY;
            case BINARY -> BYTES;
        };
    }

    /** Adds the length of each row's code to {@code lengths}. */
    void addLengths(Vector column, int[] lengths) {
        for (int row = 0; row < lengths.length; row++) {
            lengths[row] += length(column, row);
        }
    }

    private int length(Vector column, int row) {
        return switch (this) {
            case NARROW -> column.isNull(row) || column.getLong(row) == Integer.MIN_VALUE ? 5 : 4;
            case LONG -> column.isNull(row) || column.getLong(row) == Long.MIN_VALUE ? 9 : 8;
            case WIDE_DECIMAL, UUID -> 1 + WIDE_BYTES;
            case TEXT -> column.length(row) + 1;
            case SORT_KEY -> column.isNull(row) ? 1 : column.length(row) + 2;
            case BYTES -> column.isNull(row) ? 1 : column.length(row) + countEscapes(column, row) + 2;
        };
    }

    /** Writes each row's code at its cursor, and moves the cursor past it. */
    void write(Vector column, byte[] out, int[] cursors) {
        for (int row = 0; row < cursors.length; row++) {
            int at = cursors[row];
            cursors[row] = column.isNull(row) ? at + length(column, row) : write(column, row, out, at);
        }
    }

    private int write(Vector column, int row, byte[] out, int at) {
        return switch (this) {
            case NARROW -> {
                int word = (int) column.getLong(row) ^ Integer.MIN_VALUE;
                Words.putInt(out, at, Integer.reverseBytes(word));
                yield endOfNumber(word, out, at + Integer.BYTES);
            }
            case LONG -> {
                long word = column.getLong(row) ^ Long.MIN_VALUE;
                Words.putBigEndian(out, at, word);
                yield endOfNumber(word, out, at + Long.BYTES);
            }
            case WIDE_DECIMAL, UUID -> {
                out[at] = (byte) (this == WIDE_DECIMAL && column.bytes()[column.start(row)] < 0 ? 1 : 2);
                Words.copy(column.bytes(), column.start(row), out, at + 1, WIDE_BYTES);
                yield at + 1 + WIDE_BYTES;
            }
            case TEXT -> writeText(column.bytes(), column.start(row), column.length(row), out, at);
            case SORT_KEY -> {
                out[at] = 1;
                System.arraycopy(column.bytes(), column.start(row), out, at + 1, column.length(row));
                yield at + column.length(row) + 2;
            }
            case BYTES -> writeEscaped(column.getBytes(row), out, at);
        };
    }

    private static int endOfNumber(long word, byte[] out, int end) {
        if (word != 0) {
            return end;
        }
        out[end] = 1;
        return end + 1;
    }

    private static int writeText(byte[] text, int from, int length, byte[] out, int to) {
        int whole = length & -Long.BYTES;
        for (int at = 0; at < whole; at += Long.BYTES) {
            Words.put(out, to + at, Words.get(text, from + at) + 2 * Words.ONES);
        }
        long mask = Words.mask(length - whole);
        long last = ((Words.get(text, from + whole) + 2 * Words.ONES) & mask) | (mask + 1);
        Words.put(out, to + whole, Words.get(out, to + whole) | last);
        return to + length + 1;
    }

    private static int countEscapes(Vector column, int row) {
        int count = 0;
        for (byte value : column.getBytes(row)) {
            count += needsEscape(value) ? 1 : 0;
        }
        return count;
    }

    private static int writeEscaped(byte[] bytes, byte[] out, int start) {
        int to = start;
        out[to++] = 1;
        for (byte value : bytes) {
            if (needsEscape(value)) {
                out[to++] = 1;
            }
            out[to++] = needsEscape(value) ? (byte) (value + 1) : value;
        }
        return to + 1;
    }

    private static boolean needsEscape(byte value) {
        return (value & 0xFE) == 0;
    }
}
