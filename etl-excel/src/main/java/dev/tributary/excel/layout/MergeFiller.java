package dev.tributary.excel.layout;

import dev.tributary.data.Vector;
import dev.tributary.excel.cells.Area;
import dev.tributary.excel.cells.Cells;
import dev.tributary.excel.cells.Workbook;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Repeats the value of a cell that is merged down in each of its rows that has any other. */
final class MergeFiller implements Workbook.Blocks {
    private final Workbook.Blocks blocks;
    private final Area area;
    private final RowNumbering order;
    private final Queue<Area> ahead = new PriorityQueue<>(Comparator.comparingInt(Area::firstRow));
    /** By column. */
    private final Map<Integer, Value> open = new HashMap<>();

    private record Value(Cells cells, int cell, int lastRow) {}

    MergeFiller(Workbook.Blocks blocks, List<Area> merges, SelectedSheet selection) {
        this.blocks = blocks;
        area = selection.area();
        order = new RowNumbering(selection);
        ahead.addAll(merges);
    }

    @Override
    public @Nullable Supplier<Cells> next() {
        Cells cells = order.next(blocks);
        if (cells == null) {
            return null;
        }
        Cells filled = new Cells(area, null, cells.firstCell(cells.rows()));
        for (int row = 0; row < cells.rows(); row++) {
            filled.beginRow();
            filled.numberRow(cells.number(row));
            valuesOf(cells, row).forEach((column, value) -> copy(value.cells, value.cell, filled));
        }
        filled.endRow();

        return () -> filled;
    }

    private Map<Integer, Value> valuesOf(Cells cells, int row) {
        int number = cells.number(row);
        Map<Integer, Value> values = new TreeMap<>();
        for (int cell = cells.firstCell(row); cell < cells.firstCell(row + 1); cell++) {
            values.put(cells.column(cell), new Value(cells, cell, number));
        }
        open.values().removeIf(value -> value.lastRow < number);
        while (!ahead.isEmpty() && ahead.element().firstRow() <= number) {
            Area merged = ahead.remove();
            Value first = values.get(merged.firstColumn());
            if (first != null && merged.firstRow() == number) {
                open.put(merged.firstColumn(), new Value(cells, first.cell, merged.lastRow()));
            }
        }
        values.putAll(open);
        return values;
    }

    private static void copy(Cells from, int cell, Cells to) {
        long value = from.value(cell);
        if (from.kind(cell) == Cells.Kind.TEXT || from.kind(cell) == Cells.Kind.ERROR) {
            value = to.gathered().append(from.text(), Vector.startOf(value), Vector.lengthOf(value));
        }
        to.add(from.column(cell), from.kind(cell), from.style(cell), value, false);
        if (from.isResult(cell)) {
            to.markResult(from.column(cell));
        }
    }
}
