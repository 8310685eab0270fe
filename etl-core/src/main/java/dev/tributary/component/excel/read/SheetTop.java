package dev.tributary.component.excel.read;

import dev.tributary.component.excel.cells.Area;
import dev.tributary.component.excel.cells.Cells;
import dev.tributary.component.excel.cells.Workbook;
import dev.tributary.component.source.HeaderSearch;
import dev.tributary.component.source.TopRow;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The first rows of a sheet, among which the header is. They are kept, to be read again as data. */
final class SheetTop {
    private final Workbook workbook;
    private final Selection selection;
    private final Reading reading;
    private final Workbook.Blocks blocks;
    private final Deque<Cells> kept = new ArrayDeque<>();
    private final List<Row> rows = new ArrayList<>();
    private final Area area;
    private final int firstRow;

    private record Row(Cells cells, int index) {
        int number() {
            return cells.number(index);
        }
    }

    /** The columns of a source that declares none. */
    private record Found(List<String> names, Area table) {}

    SheetTop(Workbook workbook, Selection selection, Reading reading) {
        this.workbook = workbook;
        this.selection = selection;
        this.reading = reading;
        area = selection.area();
        firstRow = (int) Math.min(
                Integer.MAX_VALUE,
                (long) area.firstRow()
                        + Objects.requireNonNullElse(reading.table().skip(), 0));
        blocks = workbook.read(selection.sheet(), area);
        RowOrder order = new RowOrder(selection);
        for (int last = 0; rows.size() < HeaderSearch.MOST_ROWS && last < area.lastRow(); ) {
            Supplier<Cells> block = blocks.next();
            if (block == null) {
                break;
            }
            Cells cells = block.get();
            last = order.add(cells);
            keep(cells);
        }
    }

    private void keep(Cells cells) {
        // Of blocks with no wanted row, only the last matters: the rows after it may be numbered on from its own.
        if (rows.isEmpty() || kept.getLast().rows() == 0) {
            kept.pollLast();
        }
        kept.add(cells);
        for (int row = 0; row < cells.rows() && rows.size() < HeaderSearch.MOST_ROWS; row++) {
            if (cells.number(row) >= firstRow && cells.number(row) <= area.lastRow()) {
                rows.add(new Row(cells, row));
            }
        }
    }

    /** The sheet's blocks, from the first that has a wanted row. */
    Workbook.Blocks blocks() {
        rows.clear();
        return () -> {
            Cells cells = kept.poll();
            return cells == null ? blocks.next() : () -> cells;
        };
    }

    List<String> names() {
        return find().names;
    }

    List<TopRow> written() {
        if (firstWritten().isEmpty()) {
            throw withOtherSheets(new HeaderSearch(List.of()).failure(selection.position()));
        }
        return rows.stream()
                .map(row -> new TopRow(row.number(), textsOf(row, area.firstColumn())))
                .filter(row -> row.width() > 0)
                .toList();
    }

    Layout layOut(List<String> names, Consumer<String> log) {
        if (!reading.sheet().header()) {
            int end = area.firstColumn() + names.size();
            if (end - 1 > area.lastColumn()) {
                throw RunFailure.data(
                        selection.position(),
                        "the range has fewer columns than the " + names.size()
                                + " that are declared. Widen it, or declare fewer.");
            }
            return new Layout(
                    IntStream.range(area.firstColumn(), end).toArray(),
                    new Area(firstRow, area.firstColumn(), area.lastRow(), end - 1));
        }
        return reading.columns().isEmpty() ? layOutFound(names) : search(names, log);
    }

    private Layout search(List<String> names, Consumer<String> log) {
        HeaderSearch search = new HeaderSearch(names);
        for (Row row :
                reading.table().skip() == null ? rows : firstWritten().stream().toList()) {
            int[] places = search.match(textsOf(row, area.firstColumn()), selection.ofRow(row.number()));
            if (places != null) {
                if (row.number() > firstRow) {
                    log.accept(selection.file() + " has the header on row " + row.number() + " of sheet "
                            + Wording.quoted(selection.sheet().name()));
                }
                return layoutOf(
                        places, new Area(row.number() + 1, area.firstColumn(), area.lastRow(), area.lastColumn()));
            }
        }
        throw withOtherSheets(search.failure(selection.position()));
    }

    /** Each file must have the same columns, or some would be lost. */
    private Layout layOutFound(List<String> names) {
        Found own = find();
        Position header = selection.ofRow(own.table.firstRow() - 1);
        HeaderSearch search = new HeaderSearch(names);
        int[] places = search.match(own.names, header);
        if (places == null) {
            throw search.failure(header);
        }
        if (own.names.size() > names.size()) {
            throw RunFailure.data(
                    header,
                    "this sheet has " + own.names.size() + " columns, and the first file's had " + names.size()
                            + ". Declare the columns to read.");
        }
        return layoutOf(places, own.table);
    }

    private static Layout layoutOf(int[] places, Area table) {
        return new Layout(
                Arrays.stream(places).map(place -> place + table.firstColumn()).toArray(), table);
    }

    /** Empty columns to the left of a table with a header are a margin, and no part of it. */
    private Found find() {
        Row header = firstWritten()
                .orElseThrow(() -> withOtherSheets(new HeaderSearch(List.of()).failure(selection.position())));
        IntSummaryStatistics used = rows.stream()
                .flatMapToInt(row -> IntStream.range(row.cells.firstCell(row.index), row.cells.firstCell(row.index + 1))
                        .map(row.cells::column))
                .summaryStatistics();
        if (!reading.sheet().header()) {
            int last = area.lastColumn() < Area.MOST_COLUMNS ? area.lastColumn() : used.getMax();
            return new Found(
                    IntStream.rangeClosed(1, last - area.firstColumn() + 1)
                            .mapToObj(number -> "column" + number)
                            .toList(),
                    area);
        }
        List<String> names = HeaderSearch.namesIn(textsOf(header, used.getMin()), selection.ofRow(header.number()));
        return new Found(
                names, new Area(header.number() + 1, used.getMin(), area.lastRow(), used.getMin() + names.size() - 1));
    }

    private Optional<Row> firstWritten() {
        return rows.stream()
                .filter(row -> HeaderSearch.namedWidth(textsOf(row, area.firstColumn())) > 0)
                .findFirst();
    }

    private List<String> textsOf(Row row, int firstColumn) {
        return new CellText(row.cells, workbook, 256).row(row.index, firstColumn);
    }

    private RunFailure withOtherSheets(RunFailure failure) {
        List<String> others = workbook.sheets().stream()
                .filter(sheet -> sheet.hasCells() && !sheet.equals(selection.sheet()))
                .map(sheet -> Wording.quoted(sheet.name()))
                .toList();
        return others.isEmpty() || reading.sheet().sheet() != null
                ? failure
                : RunFailure.data(
                        failure.position(),
                        failure.reason() + " If the table is on another sheet, set sheet to one of: "
                                + Wording.list(others) + ".");
    }
}
