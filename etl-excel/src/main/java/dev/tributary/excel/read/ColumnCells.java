package dev.tributary.excel.read;

import dev.tributary.component.source.ColumnReader;
import dev.tributary.component.source.SourceColumn;
import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.diagnostic.ErrorCode;
import dev.tributary.diagnostic.Wording;
import dev.tributary.excel.cells.CellText;
import dev.tributary.excel.cells.Cells;
import dev.tributary.excel.cells.NumberFormats.Meaning;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The cells of one declared column in one batch. Each is converted by itself, by the route that its kind takes. */
final class ColumnCells {

    /** Text as someone wrote it, to which the locale and the column's format apply. */
    private static final byte WRITTEN = 1;

    /** A number, date or Boolean in our own spelling. */
    private static final byte SPELT = 2;

    /** The bits of a float64, which needs no conversion. */
    private static final byte FLOAT = 3;

    private final CellConversion conversion;
    private final int column;
    private final Type.Kind kind;
    private final boolean isNumber;
    private final boolean hasFormat;
    private final Cells cells;
    private final CellText text;
    private final @Nullable Display display;
    private final List<RowFault> faults;
    private final long[] values;

    /** 0 for a row whose value is NULL. */
    private final byte[] routes;

    private int usedRoutes;

    ColumnCells(
            CellConversion conversion,
            int column,
            Cells cells,
            int rows,
            CellText text,
            @Nullable Display display,
            List<RowFault> faults) {
        SourceColumn declared = conversion.columns.get(column);
        this.conversion = conversion;
        this.column = column;
        kind = declared.type().kind();

        isNumber = declared.type().isNumber();
        hasFormat = declared.format() != null;
        this.cells = cells;
        this.text = text;
        this.display = conversion.displayed.get(column) ? display : null;
        this.faults = faults;
        values = new long[rows];
        routes = new byte[rows];
    }

    void set(int row, int cell) {
        switch (cells.kind(cell)) {
            case TEXT, SHARED -> set(row, WRITTEN, text.write(cell, Meaning.NUMBER, false));
            case NUMBER -> setNumber(row, cell, text.meaning(cell));
            case ERROR, UNSAVED -> setError(row, text.toString(cell));
            default -> spell(row, cell, Meaning.DATE);
        }
    }

    private void setNumber(int row, int cell, Meaning shown) {
        boolean isDate = kind == Type.Kind.DATE || kind == Type.Kind.TIME || kind == Type.Kind.TIMESTAMP;
        Meaning meaning = isNumber && shown == Meaning.DURATION ? Meaning.NUMBER : shown;
        if (meaning != Meaning.NUMBER) {
            spell(row, cell, meaning);
        } else if (isNumber || kind == Type.Kind.STRING || !(hasFormat || isDate)) {
            if (kind == Type.Kind.FLOAT64 && cells.asDouble(cell) != conversion.nullNumber) {
                set(row, FLOAT, cells.value(cell));
            } else {
                spell(row, cell, meaning);
            }
        } else if (hasFormat || cells.asDouble(cell) == conversion.nullNumber) {
            set(row, WRITTEN, text.write(cell, meaning, false));
        } else if (conversion.source.cells().serialDates()) {
            spell(row, cell, kind == Type.Kind.TIME ? Meaning.TIME : Meaning.DATE);
        } else {
            fault(
                    row,
                    text.toString(cell) + " is a number that is not formatted as a " + kind
                            + " (serial-dates=\"true\" reads it as a count of days, and a format such as yyyyMMdd as digits)",
                    null);
        }
    }

    private void spell(int row, int cell, Meaning meaning) {
        long span = text.write(cell, meaning, kind == Type.Kind.TIMESTAMP);
        if (span == CellText.NO_SUCH_DATE) {
            fault(row, "the cell is formatted as a date, but no date has the number " + text.toString(cell), null);
            return;
        }
        String displayed = display == null ? null : display.of(cells, cell);
        set(row, kind == Type.Kind.STRING ? WRITTEN : SPELT, displayed == null ? span : text.buffer.append(displayed));
    }

    private void setError(int row, String error) {
        if (error.isEmpty()) {
            fault(row, "the cell's formula has no saved result (Excel stores one when it saves the workbook)", null);
        } else if (!error.equals(conversion.source.file().nullText())) {
            fault(row, "the cell holds the error " + Wording.quoted(error), error);
        }
    }

    private void fault(int row, String message, @Nullable String value) {
        faults.add(new RowFault(row, column, ErrorCode.CONVERSION, message, value));
    }

    private void set(int row, byte route, long value) {
        routes[row] = route;
        values[row] = value;
        usedRoutes |= 1 << route;
    }

    /** Call this once the text of every column has been written. */
    Vector build(int rows) {
        if (Integer.bitCount(usedRoutes) <= 1) {
            return usedRoutes == 0
                    ? Vector.allNull(rows)
                    : convert((byte) Integer.numberOfTrailingZeros(usedRoutes), rows);
        }
        Vector[] byRoute = {Vector.allNull(rows), convert(WRITTEN, rows), convert(SPELT, rows), convert(FLOAT, rows)};
        VectorBuilder merged = new VectorBuilder(rows);
        for (int row = 0; row < rows; row++) {
            merged.appendFrom(byRoute[routes[row]], row);
        }
        return merged.build();
    }

    private Vector convert(byte route, int rows) {
        long[] own = new long[rows];
        boolean[] others = new boolean[rows];
        boolean hasOthers = false;
        for (int row = 0; row < rows; row++) {
            others[row] = routes[row] != route;
            own[row] = others[row] ? 0 : values[row];
            hasOthers |= others[row];
        }
        boolean[] nulls = hasOthers ? others : null;
        if (route == FLOAT) {
            return new Vector(rows, own, nulls);
        }
        Vector texts = new Vector(rows, own, nulls, text.buffer.bytes());
        return (route == WRITTEN ? conversion.written : conversion.spelt)
                .read(column, texts, ColumnReader.Quoting.NONE, faults);
    }
}
