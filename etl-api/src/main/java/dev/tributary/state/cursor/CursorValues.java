package dev.tributary.state.cursor;

import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.text.TextParser;
import dev.tributary.data.text.TextStyle;
import dev.tributary.diagnostic.BadValue;
import dev.tributary.diagnostic.ErrorCode;
import java.util.ArrayList;
import java.util.List;

/**
 * Brings a batch's cursor column to the cursor's type. A value that is too fine for that is rounded down, since it only has
 * to place its row. Any other row without a value gets a fault.
 */
final class CursorValues {
    private static final int YEAR_DIGITS = 4;

    private final Type read;
    private final Type type;
    private final TextParser parser;

    /** {@code read} is the type that the column comes in: the cursor's own, or text. */
    CursorValues(Type read, Type type) {
        this.read = read;
        this.type = type;
        parser = new TextParser(type, TextStyle.PLAIN);
    }

    /** {@code refused} are the source's faults in the column. Adds those that remain to {@code faults}. */
    Places of(Vector column, List<RowFault> refused, List<RowFault> faults) {
        List<RowFault> unread = new ArrayList<>(refused);
        Vector values = read.isText() ? parser.parse(column, 0, unread) : column;
        boolean isSortedAsText = read.isText() && type.isMoment();
        if (!values.mayHaveNulls() && !isSortedAsText) {
            return new Places(type, values);
        }
        RowFault[] faultOf = new RowFault[values.size()];
        unread.forEach(fault -> faultOf[fault.row()] = fault);
        VectorBuilder placed = new VectorBuilder(values.size());
        for (int row = 0; row < values.size(); row++) {
            RowFault fault = faultOf[row];
            if (isSortedAsText && !column.isNull(row) && !beginsWithYear(column, row)) {
                BadValue unordered = new BadValue(
                        ErrorCode.CONVERSION,
                        "does not begin with a year, as a cursor's date must unless it has a format");
                faults.add(RowFault.of(row, 0, column.getString(row), unordered));
                placed.appendNull();
            } else if (!values.isNull(row)) {
                placed.appendFrom(values, row);
            } else if (fault == null || !appendRounded(fault, placed)) {
                faults.add(
                        fault != null
                                ? fault
                                : new RowFault(row, 0, ErrorCode.REQUIRED, "it is the cursor, but has no value", null));
                placed.appendNull();
            }
        }
        return new Places(type, placed.build());
    }

    /** A source compares such text letter by letter, and would hide any other from later runs. */
    private static boolean beginsWithYear(Vector text, int row) {
        int digits = 0;
        while (digits < Math.min(YEAR_DIGITS, text.length(row))
                && Character.isDigit(text.bytes()[text.start(row) + digits])) {
            digits++;
        }
        return digits == YEAR_DIGITS;
    }

    private boolean appendRounded(RowFault fault, VectorBuilder to) {
        String value = fault.value();
        if (value == null) {
            return false;
        }
        try {
            Places.appendFloor(type, Axis.of(type).read(value), to);
            return true;
        } catch (BadValue noValue) {
            return false;
        }
    }
}
