package dev.tributary.data;

import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import org.jspecify.annotations.Nullable;

/**
 * What is wrong with one row of a batch.
 *
 * @param column the index of the column at fault, or {@link #WHOLE_ROW}
 * @param message what is wrong, without a full stop
 * @param value the text that could not be converted, if that is the fault
 */
public record RowFault(
        int row,
        int column,
        ErrorCode code,
        String message,
        @Nullable String value) {
    public static final int WHOLE_ROW = -1;

    public static RowFault of(int row, int column, String value, BadValue fault) {
        return new RowFault(row, column, fault.code(), fault.about(value), value);
    }

    public RowFault inRow(int other) {
        return new RowFault(other, column, code, message, value);
    }

    public static RowFault malformed(int row, String message) {
        return new RowFault(row, WHOLE_ROW, ErrorCode.MALFORMED_ROW, message, null);
    }
}
