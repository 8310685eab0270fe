package dev.tributary.excel.read;

import dev.tributary.component.source.ColumnReader;
import dev.tributary.component.source.SourceColumn;
import dev.tributary.data.text.TextStyle;
import dev.tributary.excel.cells.CellText;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** How cells become the values of a source's columns. Safe for any thread. */
final class CellConversion {
    final ExcelSource source;
    final List<SourceColumn> columns;

    /** The columns that get what their cells display. */
    final BitSet displayed = new BitSet();

    /** Reads text cells. */
    final ColumnReader written;

    /** Reads what {@link CellText} makes of the others. */
    final ColumnReader spelt;

    /** The number that the source's {@code null} spells, or NaN. */
    final double nullNumber;

    CellConversion(ExcelSource source, List<SourceColumn> columns) {
        this.source = source;
        this.columns = columns;
        List<SourceColumn> unformatted = new ArrayList<>();
        for (int index = 0; index < columns.size(); index++) {
            SourceColumn column = columns.get(index);
            boolean asks = !source.columns().isEmpty()
                    && asksForDisplay(source.columns().get(index));
            displayed.set(
                    index, asks || (column.type().isText() && source.cells().asDisplayed()));
            unformatted.add(SourceColumn.found(column.position(), column.name(), column.type()));
        }
        String nullText = source.file().nullText();
        nullNumber =
                nullText != null && nullText.matches("-?\\d+(\\.\\d+)?") ? Double.parseDouble(nullText) : Double.NaN;
        written = new ColumnReader(columns, source.file().style(), nullText);
        spelt = new ColumnReader(unformatted, TextStyle.PLAIN, nullText);
    }

    /** The column with only such a format as parses text. */
    static SourceColumn withoutDisplay(SourceColumn column) {
        return asksForDisplay(column) ? column.withFormat(null) : column;
    }

    /** That format is {@code as-displayed} for one string column alone. */
    private static boolean asksForDisplay(SourceColumn column) {
        return column.type().isText() && "displayed".equals(column.format());
    }
}
