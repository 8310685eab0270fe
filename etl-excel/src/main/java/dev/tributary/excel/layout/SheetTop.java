package dev.tributary.excel.layout;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tributary.component.source.HeaderSearch;
import dev.tributary.component.source.TableOptions;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.excel.cells.Area;
import dev.tributary.excel.cells.Cells;
import dev.tributary.excel.cells.Workbook;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The first rows of a sheet, among which the header is. They are kept, to be read again as data. */
public final class SheetTop {
    /** How many of the rows that {@code skip} or {@code range} leaves out are kept, for headings that reach down from them. */
    private static final int ROWS_ABOVE = 4;

    public final SheetRemarks remarks;
    private final Workbook workbook;
    private final SelectedSheet selection;
    private final SheetOptions options;
    private final TableOptions table;
    private final Workbook.Blocks blocks;
    private final Deque<Cells> kept = new ArrayDeque<>();
    private final List<SheetRow> rows = new ArrayList<>();
    private final List<SheetRow> above = new ArrayList<>();
    private final Area area;
    private final int firstRow;
    private String lastSkipped = "";

    public SheetTop(SelectedSheet selection, SheetOptions options, TableOptions table) {
        workbook = selection.workbook();
        this.selection = selection;
        this.options = options;
        this.table = table;
        area = selection.area();
        long skipped = requireNonNullElse(table.skip(), 0);
        firstRow = (int) Math.min(Integer.MAX_VALUE, area.firstRow() + skipped);
        remarks = new SheetRemarks(selection, options);
        blocks = workbook.read(selection.sheet(), area, remarks);
        RowNumbering order = new RowNumbering(selection);
        while (rows.size() < HeaderSearch.MOST_ROWS && order.last() < area.lastRow()) {
            Cells cells = order.next(blocks);
            if (cells == null) {
                break;
            }
            keep(cells);
        }
        table.checkHeading(lastSkipped, selection.position());
    }

    private void keep(Cells cells) {
        // Of blocks with no wanted row, only the last matters: the rows after it may be numbered on from its own.
        if (rows.isEmpty() || kept.getLast().rows() == 0) {
            kept.pollLast();
        }
        kept.add(cells);
        for (int row = 0; row < cells.rows() && rows.size() < HeaderSearch.MOST_ROWS; row++) {
            if (cells.number(row) < firstRow && table.heading() != null) {
                String text = String.join(",", selection.texts(cells, row));
                lastSkipped = text.matches("[\\s,]*") ? lastSkipped : text;
            }
            if (cells.number(row) >= firstRow && cells.number(row) <= area.lastRow()) {
                rows.add(new SheetRow(workbook, cells, row));
            } else if (cells.number(row) < firstRow && cells.number(row) >= firstRow - ROWS_ABOVE) {
                above.add(new SheetRow(workbook, cells, row));
            }
        }
    }

    /** The sheet's blocks, from the first that has a wanted row. */
    public Workbook.Blocks blocks(TableLayout layout) {
        rows.clear();
        above.clear();
        Workbook.Blocks all = () -> {
            Cells cells = kept.poll();
            return cells == null ? blocks.next() : () -> cells;
        };
        return options.fillMerged()
                ? new MergeFiller(
                        all, merges(cells -> cells.isTall() && layout.table().hasRow(cells.firstRow())), selection)
                : all;
    }

    public List<String> names() {
        if (options.header()) {
            return findHeader().names();
        }
        if (rows.isEmpty()) {
            requireWritten();
        }
        int last = area.lastColumn() < Area.MOST_COLUMNS
                ? area.lastColumn()
                : SheetRow.columnsOf(rows).getMax();
        return IntStream.rangeClosed(1, last - area.firstColumn() + 1)
                .mapToObj(number -> "column" + number)
                .toList();
    }

    public TableLayout layOut(List<String> names, boolean areDeclared, Consumer<String> log) {
        if (!options.header()) {
            int end = area.firstColumn() + names.size();
            if (end - 1 > area.lastColumn()) {
                throw RunFailure.data(
                        selection.position(),
                        "the range has fewer columns than the " + names.size()
                                + " that are declared. Widen it, or declare fewer.");
            }
            return new TableLayout(
                    IntStream.range(area.firstColumn(), end).toArray(),
                    new Area(firstRow, area.firstColumn(), area.lastRow(), end - 1),
                    null);
        }
        TableLayout layout = areDeclared ? search(names) : layOutFound(names);
        Header header = requireNonNull(layout.header());
        if (header.lastRow() > firstRow) {
            log.accept(workbook.shown + " has the header on " + header.describeRows() + " of sheet "
                    + Wording.quoted(selection.sheet().name()));
        }
        return layout;
    }

    private TableLayout search(List<String> names) {
        List<SheetRow> candidates = table.skip() == null
                ? rows
                : rows.stream().filter(row -> !row.isBlank()).limit(1).toList();
        return finder().search(names, candidates, this::withOtherSheets);
    }

    /** Each file must have the same columns, or some would be lost. */
    private TableLayout layOutFound(List<String> names) {
        Header header = findHeader();
        List<String> own = header.names();
        HeaderSearch search = new HeaderSearch(names);
        int[] places = search.match(own, header.position());
        if (places == null) {
            throw search.failure(header.position());
        }
        if (own.size() > names.size()) {
            throw RunFailure.data(
                    header.position(),
                    "this sheet has " + own.size() + " columns, and the first file's had " + names.size()
                            + ". Declare the columns to read.");
        }
        List<Integer> columns = header.columns();
        return new TableLayout(
                Arrays.stream(places).map(columns::get).toArray(),
                new Area(header.lastRow() + 1, columns.get(0), area.lastRow(), header.lastColumn()),
                header);
    }

    private Header findHeader() {
        HeaderFinder finder = finder();
        finder.refuseUnsavedHeadings();
        requireWritten();
        return finder.first();
    }

    private HeaderFinder finder() {
        int last = rows.isEmpty() ? 0 : rows.get(rows.size() - 1).number();
        return new HeaderFinder(
                selection,
                above,
                rows,
                () -> merges(cells -> cells.firstRow() <= last && cells.firstRow() >= firstRow - ROWS_ABOVE));
    }

    /** A sheet lists its merged cells after all the others, so this goes through it once more. */
    private List<Area> merges(Predicate<Area> isWanted) {
        List<Area> merges = new ArrayList<>();
        Workbook.Blocks again = workbook.read(selection.sheet(), area, cells -> {
            if (isWanted.test(cells)) {
                merges.add(cells);
            }
        });
        while (again.next() != null) {
            // No block needs to be scanned.
        }
        return merges;
    }

    private void requireWritten() {
        if (rows.stream().allMatch(SheetRow::isBlank)) {
            throw withOtherSheets(new HeaderSearch(List.of()).failure(selection.position()));
        }
    }

    private RunFailure withOtherSheets(RunFailure failure) {
        List<String> others = workbook.sheets.stream()
                .filter(sheet -> sheet.hasCells() && !sheet.equals(selection.sheet()))
                .map(sheet -> Wording.quoted(sheet.name()))
                .toList();
        return others.isEmpty() || options.sheet() != null
                ? failure
                : RunFailure.data(
                        failure.position(),
                        failure.reason() + " If the table is on another sheet, set sheet to one of: "
                                + Wording.list(others) + ".");
    }
}
