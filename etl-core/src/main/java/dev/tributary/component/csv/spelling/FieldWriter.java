package dev.tributary.component.csv.spelling;

import dev.tributary.data.Vector;

/** Writes the text of one column so that it stays one field. Each method returns where it ended. */
sealed interface FieldWriter permits CsvQuoter, CsvEscaper {
    /** Every byte may be doubled or escaped, and each value may gain two quotes and an apostrophe, which may be a quote too. */
    static long mostBytes(long textBytes, int rows) {
        return 2 * textBytes + 4L * rows;
    }

    int write(Vector values, int row, byte[] out, int at);

    int writeNull(byte[] out, int at);
}
