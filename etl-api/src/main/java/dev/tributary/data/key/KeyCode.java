package dev.tributary.data.key;

import dev.tributary.data.Collation;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import java.util.UUID;

/**
 * The ways to write one column of a key. Each writes into zeros, and NULL is written as zeros alone. Each has loops of
 * its own, since choosing the way for every row takes half as long again.
 */
enum KeyCode {
    /** Four bytes, so that two fit in a word. Only NULL and the least int need a fifth to tell them apart. */
    NARROW {
        @Override
        void addLengths(Vector column, int[] lengths) {
            for (int row = 0; row < lengths.length; row++) {
                lengths[row] += column.isNull(row) || column.getLong(row) == Integer.MIN_VALUE ? 5 : 4;
            }
        }

        @Override
        void write(Vector column, byte[] out, int[] cursors) {
            for (int row = 0; row < cursors.length; row++) {
                int word = column.isNull(row) ? 0 : (int) column.getLong(row) ^ Integer.MIN_VALUE;
                Words.putInt(out, cursors[row], Integer.reverseBytes(word));
                cursors[row] += Integer.BYTES;
                if (word == 0) {
                    out[cursors[row]++] = (byte) (column.isNull(row) ? 0 : 1);
                }
            }
        }
    },

    /** One word, so that it sorts in one go. Only NULL and the least long need a ninth byte to tell them apart. */
    LONG {
        @Override
        void addLengths(Vector column, int[] lengths) {
            for (int row = 0; row < lengths.length; row++) {
                lengths[row] += column.isNull(row) || column.getLong(row) == Long.MIN_VALUE ? 9 : 8;
            }
        }

        @Override
        void write(Vector column, byte[] out, int[] cursors) {
            for (int row = 0; row < cursors.length; row++) {
                long word = column.isNull(row) ? 0 : column.getLong(row) ^ Long.MIN_VALUE;
                Words.putBigEndian(out, cursors[row], word);
                cursors[row] += Long.BYTES;
                if (word == 0) {
                    out[cursors[row]++] = (byte) (column.isNull(row) ? 0 : 1);
                }
            }
        }
    },

    /** A mark that carries the sign, and 16 bytes. */
    WIDE_DECIMAL {
        @Override
        void addLengths(Vector column, int[] lengths) {
            addToAll(lengths, WIDE_LENGTH);
        }

        @Override
        void write(Vector column, byte[] out, int[] cursors) {
            writeWide(column, out, cursors, true);
        }
    },

    UUID {
        @Override
        void addLengths(Vector column, int[] lengths) {
            addToAll(lengths, WIDE_LENGTH);
        }

        @Override
        void write(Vector column, byte[] out, int[] cursors) {
            writeWide(column, out, cursors, false);
        }
    },

    /** UTF-8 has no byte above 0xF4, so adding 2 to each frees 1 for the end and 0 for NULL, with no escapes. */
    TEXT {
        @Override
        void addLengths(Vector column, int[] lengths) {
            for (int row = 0; row < lengths.length; row++) {
                lengths[row] += column.length(row) + 1;
            }
        }

        @Override
        void write(Vector column, byte[] out, int[] cursors) {
            for (int row = 0; row < cursors.length; row++) {
                if (!column.isNull(row)) {
                    writeText(column.bytes(), column.start(row), column.length(row), out, cursors[row]);
                }
                cursors[row] += column.length(row) + 1;
            }
        }

        private void writeText(byte[] text, int from, int length, byte[] out, int to) {
            int whole = length & -Long.BYTES;
            for (int at = 0; at < whole; at += Long.BYTES) {
                Words.put(out, to + at, Words.get(text, from + at) + 2 * Words.ONES);
            }
            long mask = Words.mask(length - whole);
            long last = ((Words.get(text, from + whole) + 2 * Words.ONES) & mask) | (mask + 1);
            Words.put(out, to + whole, Words.get(out, to + whole) | last);
        }
    },

    /** A mark for "not NULL", a language's sort key, which has no 0, and a 0 for the end. */
    SORT_KEY {
        @Override
        void addLengths(Vector column, int[] lengths) {
            for (int row = 0; row < lengths.length; row++) {
                lengths[row] += column.isNull(row) ? 1 : column.length(row) + 2;
            }
        }

        @Override
        void write(Vector column, byte[] out, int[] cursors) {
            for (int row = 0; row < cursors.length; row++) {
                if (!column.isNull(row)) {
                    out[cursors[row]++] = 1;
                    System.arraycopy(column.bytes(), column.start(row), out, cursors[row], column.length(row));
                }
                cursors[row] += column.length(row) + 1;
            }
        }
    },

    /** A mark for "not NULL", the bytes with 0 and 1 escaped as 1 1 and 1 2, and a 0 for the end. */
    BYTES {
        @Override
        void addLengths(Vector column, int[] lengths) {
            for (int row = 0; row < lengths.length; row++) {
                int length = column.isNull(row) ? 1 : 2;
                for (int at = column.start(row), end = at + column.length(row); at < end; at++) {
                    length += needsEscape(column.bytes()[at]) ? 2 : 1;
                }
                lengths[row] += length;
            }
        }

        @Override
        void write(Vector column, byte[] out, int[] cursors) {
            for (int row = 0; row < cursors.length; row++) {
                int to = cursors[row];
                if (!column.isNull(row)) {
                    out[to++] = 1;
                }
                for (int at = column.start(row), end = at + column.length(row); at < end; at++) {
                    byte value = column.bytes()[at];
                    if (needsEscape(value)) {
                        out[to++] = 1;
                        value++;
                    }
                    out[to++] = value;
                }
                cursors[row] = to + 1;
            }
        }

        private boolean needsEscape(byte value) {
            return (value & 0xFE) == 0;
        }
    };

    private static final int WIDE_LENGTH = 17;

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
    abstract void addLengths(Vector column, int[] lengths);

    /** Writes each row's code at its cursor, and moves the cursor past it. */
    abstract void write(Vector column, byte[] out, int[] cursors);

    private static void addToAll(int[] lengths, int length) {
        for (int row = 0; row < lengths.length; row++) {
            lengths[row] += length;
        }
    }

    private static void writeWide(Vector column, byte[] out, int[] cursors, boolean signed) {
        for (int row = 0; row < cursors.length; row++) {
            if (!column.isNull(row)) {
                out[cursors[row]] = (byte) (signed && column.bytes()[column.start(row)] < 0 ? 1 : 2);
                Words.copy(column.bytes(), column.start(row), out, cursors[row] + 1, WIDE_LENGTH - 1);
            }
            cursors[row] += WIDE_LENGTH;
        }
    }
}
