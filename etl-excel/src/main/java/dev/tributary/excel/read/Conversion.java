package dev.tributary.excel.read;

import dev.tributary.component.source.ColumnReader;
import dev.tributary.component.source.SourceColumn;
import dev.tributary.data.text.TextStyle;
import dev.tributary.excel.layout.SheetOptions;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How cells become the values of a source's columns. Safe for any thread.
 *
 * @param displayed the columns that get what their cells display
 * @param written reads text cells
 * @param spelt reads what {@link CellText} makes of the others
 * @param nullNumber the number that {@code nullText} spells, or NaN
 */
record Conversion(
        List<SourceColumn> columns,
        SheetOptions options,
        BitSet displayed,
        @Nullable Locale locale,
        @Nullable String nullText,
        double nullNumber,
        ColumnReader written,
        ColumnReader spelt) {
    static Conversion of(List<SourceColumn> columns, Reading reading) {
        Locale locale = reading.file().locale();
        String nullText = reading.file().nullText();
        List<SourceColumn> unformatted = columns.stream()
                .map(column -> SourceColumn.found(column.position(), column.name(), column.type()))
                .toList();
        return new Conversion(
                columns,
                reading.sheet(),
                IntStream.range(0, columns.size())
                        .filter(column -> columns.get(column).type().isText() && reading.displays(column))
                        .collect(BitSet::new, BitSet::set, BitSet::or),
                locale,
                nullText,
                nullText != null && nullText.matches("-?\\d+(\\.\\d+)?") ? Double.parseDouble(nullText) : Double.NaN,
                new ColumnReader(columns, reading.file().style(), nullText),
                new ColumnReader(unformatted, TextStyle.PLAIN, nullText));
    }

    boolean meansNull(double number) {
        return number == nullNumber;
    }
}
