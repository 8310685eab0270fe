package dev.tributary.excel.read;

import dev.tributary.component.source.Utf8Buffer;
import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Vector;
import dev.tributary.excel.cells.Area;
import dev.tributary.excel.cells.CellText;
import dev.tributary.excel.cells.Cells;
import dev.tributary.excel.cells.Workbook;
import dev.tributary.excel.layout.Header;
import dev.tributary.excel.layout.TableLayout;
import dev.tributary.runtime.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns cells into a batch of the declared columns. Safe for any thread. */
final class RowConverter {
    private final Workbook workbook;
    private final CellConversion conversion;
    private final TableLayout layout;
    private final int mostBytes;
    private final HeaderRepeats repeats;
    /** By the sheet's column: the heading of a wanted column, where it is merged over this one too. */
    private final Header.@Nullable Heading[] covers;

    /** The rows of {@code cells} from {@code first} on, as many as the batch has. Faults and the repeated {@code headers} count rows of the batch. */
    record Rows(Cells cells, int first, Batch batch, List<RowFault> faults, BitSet headers) {
        int end() {
            return first + batch.size();
        }
    }

    RowConverter(Workbook workbook, CellConversion conversion, TableLayout layout, Limits limits) {
        this.workbook = workbook;
        this.conversion = conversion;
        this.layout = layout;
        Header header = layout.header();
        repeats = new HeaderRepeats(header == null ? List.of() : header.rows());
        covers = header == null ? new Header.Heading[0] : header.coversOf(layout.sheetColumns());
        mostBytes = 2 * limits.batchBytes();
    }

    /** Stops when the batch is large, since a few cells may stand for long shared strings, or for wide rows of NULLs. */
    Rows convert(Cells cells, int first) {
        int width = layout.sheetColumns().length;
        int mostRows = Math.min(cells.rows() - first, mostBytes / Long.BYTES / width + 1);
        CellText text = new CellText(cells, workbook, mostRows * width * 12);
        List<RowFault> faults = new ArrayList<>();
        try (Display display = conversion.displayed.isEmpty()
                ? null
                : new Display(workbook, conversion.source.file().locale())) {
            ColumnCells[] columns = new ColumnCells[width];
            Arrays.setAll(
                    columns, column -> new ColumnCells(conversion, column, cells, mostRows, text, display, faults));
            int[] cellAt = new int[Arrays.stream(layout.sheetColumns()).max().orElseThrow() + 1];
            Arrays.fill(cellAt, -1);
            BitSet headers = new BitSet();
            int rows = 0;
            for (; rows < mostRows && text.buffer.length() < mostBytes; rows++) {
                int stray = place(cells, first + rows, cellAt, text);
                if (repeats.isAt(cells, first + rows, text)) {
                    headers.set(rows);
                }
                if (stray != 0) {
                    faults.add(RowFault.malformed(rows, whyLost(stray)));
                } else if (!fill(columns, rows, cellAt, cells.firstCell(first + rows), text.buffer)) {
                    faults.add(RowFault.malformed(rows, "the row has more text than the limit of 16 MB"));
                }
            }
            Vector[] vectors = new Vector[width];
            for (int column = 0; column < width; column++) {
                vectors[column] = columns[column].build(rows);
            }
            return new Rows(
                    cells, first, new Batch(rows, vectors), faults, HeaderRepeats.judge(headers, cells, first, faults));
        }
    }

    /** Notes a row's cells by their columns. Returns the column of a value that would be lost, or 0. */
    private int place(Cells cells, int row, int[] cellAt, CellText text) {
        for (int cell = cells.firstCell(row), end = cells.firstCell(row + 1); cell < end; cell++) {
            int column = cells.column(cell);
            if ((!layout.table().hasColumn(column) || coverOf(column) != null) && !text.isBlank(cell)) {
                return column;
            }
            if (column < cellAt.length) {
                cellAt[column] = cell;
            }
        }
        return 0;
    }

    private Header.@Nullable Heading coverOf(int column) {
        return column < covers.length ? covers[column] : null;
    }

    private String whyLost(int column) {
        Header.Heading cover = coverOf(column);
        return "there is a value in column " + Area.letters(column)
                + (cover != null
                        ? ", which has no name of its own, since " + cover.describe()
                                + " (give each column a heading, set skip if a lower row has their names, or set header=\"false\" and skip to bind them by position)"
                        : ", outside the table's columns "
                                + Area.letters(layout.table().firstColumn()) + " to "
                                + Area.letters(layout.table().lastColumn())
                                + " (range, skip or declared columns say where the table is)");
    }

    /** Returns false if the row is too long. */
    private boolean fill(ColumnCells[] columns, int row, int[] cellAt, int firstCell, Utf8Buffer text) {
        int limit = text.length() + CellText.LONGEST_ROW;
        int[] sheetColumns = layout.sheetColumns();
        for (int column = 0; column < columns.length && text.length() <= limit; column++) {
            int cell = cellAt[sheetColumns[column]];
            if (cell >= firstCell) {
                columns[column].set(row, cell);
            }
        }
        return text.length() <= limit;
    }
}
