package dev.tributary.excel.layout;

import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.excel.cells.Area;
import dev.tributary.excel.cells.Cells;
import dev.tributary.excel.cells.Workbook;
import dev.tributary.excel.layout.Header.Heading;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds the rows that were read to what their sheet says of them, which it may say only at its end. */
public final class SheetRemarks implements Workbook.Remarks {
    /** Enough to reach past the header, since programs list merged cells from the top or as they were made. */
    private static final int MOST_MERGES = 100_000;

    private final SelectedSheet selection;
    private final SheetOptions options;
    private final List<Area> merges = new ArrayList<>();
    private boolean isStale;
    private boolean zerosAreStale;
    private @Nullable Position firstResult;
    /** The first result of each column whose results are all 0. */
    private final Map<Integer, Position> zeros = new TreeMap<>();

    private final BitSet calculated = new BitSet();
    private int widest;

    SheetRemarks(SelectedSheet selection, SheetOptions options) {
        this.selection = selection;
        this.options = options;
    }

    @Override
    public void merged(Area cells) {
        if (merges.size() < MOST_MERGES) {
            merges.add(cells);
        }
    }

    @Override
    public void stale() {
        isStale = !options.trustFormulas();
    }

    @Override
    public void zerosAreStale() {
        zerosAreStale = !options.trustFormulas();
    }

    public void see(Cells cells) {
        for (int row = 0; row < cells.rows(); row++) {
            widest = Math.max(widest, cells.column(cells.firstCell(row + 1) - 1));
        }
    }

    /** Notes the first saved result of a formula that is read as a value. */
    public void findResult(Cells cells, int row, TableLayout layout) {
        boolean isAwaited = firstResult == null || zerosAreStale;
        for (int cell = cells.firstCell(row); isAwaited && cell < cells.firstCell(row + 1); cell++) {
            int column = cells.column(cell);
            if (cells.isResult(cell) && !calculated.get(column) && layout.reads(column)) {
                Position position = selection.ofCell(cells.number(row), column);
                firstResult = firstResult == null ? position : firstResult;
                refuseStale(isStale ? firstResult : null);
                if (cells.kind(cell) == Cells.Kind.NUMBER && cells.asDouble(cell) == 0) {
                    zeros.putIfAbsent(column, position);
                } else {
                    zeros.remove(column);
                    calculated.set(column);
                }
            }
        }
    }

    public void finish(TableLayout layout, int lastRow, Consumer<String> log) {
        refuseStale(isStale ? firstResult : null);
        if (zerosAreStale) {
            zeros.values().forEach(SheetRemarks::refuseStale);
        }
        Header header = layout.header();
        if (header != null) {
            refuseUnseenMerges(header, layout);
        }
        merges.stream()
                .filter(cells -> !options.fillMerged() && cells.isTall())
                .filter(cells -> cells.firstRow() >= layout.table().firstRow() && cells.firstRow() < lastRow)
                .filter(cells -> layout.reads(cells.firstColumn()))
                .findFirst()
                .ifPresent(cells -> log.accept(selection.describe()
                        + " has cells merged down, such as " + cells.reference()
                        + ". Only the first row of each has its value; fill-merged=\"true\" gives it to the others"));
    }

    private static void refuseStale(@Nullable Position result) {
        if (result != null) {
            throw RunFailure.data(
                    result,
                    "the workbook marks the saved result of this formula as out of date. Open it in Excel, let it calculate and save it, or set trust-formulas=\"true\" if the program that wrote it also calculated it.");
        }
    }

    /** The first rows may give no sign that a heading is merged. */
    private void refuseUnseenMerges(Header header, TableLayout layout) {
        for (Area cells : merges) {
            boolean hidesColumn = cells.lastColumn() > header.lastColumn() && widest > header.lastColumn();
            if (cells.firstRow() == header.lastRow()
                    && (hidesColumn || cells.isTall())
                    && layout.reads(cells.firstColumn())) {
                Area corner = Area.of(cells.firstRow(), cells.firstColumn());
                for (Heading heading : header.headings()) {
                    if (heading.cells().equals(corner)) {
                        throw RunFailure.data(
                                selection.ofCorner(cells),
                                new Heading(cells, heading.text()).describe()
                                        + ", so it is not clear which values are its column's. Give each column a heading in one cell, or set header=\"false\" and skip to bind them by position.");
                    }
                }
            }
        }
    }
}
