package dev.tributary.excel.layout;

import dev.tributary.excel.cells.CellText;
import dev.tributary.excel.cells.Cells;
import dev.tributary.excel.cells.Workbook;
import java.util.BitSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** One of the first rows of a sheet. Its text is not kept, since a short cell may stand for a long shared string. */
record SheetRow(Workbook workbook, Cells cells, int index) {

    static IntSummaryStatistics columnsOf(List<SheetRow> rows) {
        return rows.stream()
                .flatMapToInt(row -> row.all().map(row.cells::column))
                .summaryStatistics();
    }

    int number() {
        return cells.number(index);
    }

    List<String> texts() {
        return new CellText(cells, workbook, 256).row(index, 1);
    }

    boolean isBlank() {
        return written().isEmpty();
    }

    /** The columns in which it has more than white space. */
    BitSet written() {
        CellText text = new CellText(cells, workbook, 256);
        return columnsOf(all().filter(cell -> cells.kind(cell) != Cells.Kind.UNSAVED && !text.isBlank(cell)));
    }

    /** The columns in which it has a number, a date or anything else that is not text. */
    BitSet typed() {
        return columnsOf(all().filter(cell -> !cells.isText(cell)));
    }

    /** The columns in which it has a formula with no saved result. */
    BitSet unsaved() {
        return columnsOf(all().filter(cell -> cells.kind(cell) == Cells.Kind.UNSAVED));
    }

    private IntStream all() {
        return IntStream.range(cells.firstCell(index), cells.firstCell(index + 1));
    }

    private BitSet columnsOf(IntStream chosen) {
        return chosen.map(cells::column).collect(BitSet::new, BitSet::set, BitSet::or);
    }
}
