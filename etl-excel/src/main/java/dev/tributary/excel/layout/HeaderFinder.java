package dev.tributary.excel.layout;

import dev.tributary.component.source.HeaderSearch;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.excel.cells.Area;
import dev.tributary.excel.layout.Header.Heading;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows that make up the header. To learn which cells are merged takes a pass over the whole sheet, so that is
 * done only if the header has the gaps that merged cells leave.
 */
final class HeaderFinder {
    private final SelectedSheet selection;
    private final List<SheetRow> rows;
    private final TreeMap<Integer, SheetRow> byNumber = new TreeMap<>();
    private final Supplier<List<Area>> unreadMerges;
    /** By their first row and column. */
    private final Map<List<Integer>, Area> merges = new HashMap<>();

    /** {@code above} are rows that cannot be the header, but may have headings over it. */
    HeaderFinder(SelectedSheet selection, List<SheetRow> above, List<SheetRow> rows, Supplier<List<Area>> merges) {
        this.selection = selection;
        this.rows = rows;
        Stream.concat(above.stream(), rows.stream()).forEach(row -> byNumber.put(row.number(), row));
        unreadMerges = merges;
    }

    /** For a source that declares no columns. Empty columns to the left of its table are a margin. */
    Header first() {
        List<SheetRow> written = rows.stream().filter(row -> !row.isBlank()).toList();
        if (mayBeMerged(written.get(0))) {
            readMerges();
        }
        SheetRow row =
                written.stream().filter(next -> !isTitle(next)).findFirst().orElseThrow();
        int left =
                SheetRow.columnsOf(rows.subList(rows.indexOf(row), rows.size())).getMin();
        Header header = headerAt(row.number(), row.number(), left);
        return header.ambiguousNames().isEmpty() ? header : headerAt(topOfGroups(row), row.number(), left);
    }

    /** {@code advice} adds to the failure if no row has the names. */
    TableLayout search(List<String> names, List<SheetRow> candidates, UnaryOperator<RunFailure> advice) {
        HeaderSearch search = new HeaderSearch(names);
        TableLayout layout = match(search, candidates);
        boolean isInDoubt = layout == null
                || mayBeMerged(byNumber.lowerEntry(layout.table().firstRow()).getValue());
        if (isInDoubt && readMerges()) {
            search = new HeaderSearch(names);
            List<SheetRow> titlesLast = candidates.stream()
                    .sorted(Comparator.comparing(this::isTitle))
                    .toList();
            layout = match(search, titlesLast);
        }
        if (layout == null) {
            refuseUnsavedHeadings();
            refuseGroups(names, candidates);
            throw advice.apply(search.failure(selection.position()));
        }
        return layout;
    }

    private @Nullable TableLayout match(HeaderSearch search, List<SheetRow> candidates) {
        Area area = selection.area();
        for (SheetRow row : candidates) {
            for (int top : new LinkedHashSet<>(List.of(row.number(), topOfGroups(row)))) {
                Header header = headerAt(top, row.number(), area.firstColumn());
                int[] columns = header.match(search);
                if (columns != null) {
                    return new TableLayout(columns, area.rows(header.lastRow() + 1, area.lastRow()), header);
                }
            }
        }
        return null;
    }

    /** In the first row, unless that is one formula alone, as a title may be. */
    void refuseUnsavedHeadings() {
        SheetRow first = rows.stream()
                .filter(row -> !row.isBlank() || row.unsaved().cardinality() > 1)
                .findFirst()
                .orElse(null);
        if (first != null && !first.unsaved().isEmpty()) {
            throw RunFailure.data(
                    selection.ofCell(first.number(), first.unsaved().nextSetBit(0)),
                    "the heading is a formula with no saved result. Open the workbook in Excel and save it, or set header=\"false\" and skip to bind the columns by position.");
        }
    }

    private void refuseGroups(List<String> names, List<SheetRow> candidates) {
        for (SheetRow row : merges.isEmpty() ? List.<SheetRow>of() : candidates) {
            Header header =
                    headerAt(row.number(), row.number(), selection.area().firstColumn());
            for (Heading heading : header.headings()) {
                if (names.stream().anyMatch(heading.text().strip()::equalsIgnoreCase)
                        && !header.namesUnder(heading).isEmpty()) {
                    List<String> under = header.namesUnder(heading).stream()
                            .map(Wording::quoted)
                            .toList();
                    throw RunFailure.data(
                            selection.ofCorner(heading.cells()),
                            heading.describe() + ", and is a group of columns. Declare those that you want of "
                                    + Wording.list(under) + ".");
                }
            }
        }
    }

    private boolean readMerges() {
        unreadMerges.get().forEach(cells -> merges.put(List.of(cells.firstRow(), cells.firstColumn()), cells));
        return !merges.isEmpty();
    }

    /**
     * Whether the pass is cheap, a column has no heading, or the row beneath has only text and lacks some where that is not usual. The
     * columns left of the first heading count only if there is a row above, from which another could reach down.
     */
    private boolean mayBeMerged(SheetRow header) {
        BitSet named = header.written();
        BitSet used = below(header.number() - 1, SheetRow::written);
        int first = byNumber.containsKey(header.number() - 1) ? used.nextSetBit(0) : named.nextSetBit(0);
        SheetRow next = byNumber.get(header.number() + 1);
        boolean isShort = rows.size() < HeaderSearch.MOST_ROWS;
        if (isShort || next == null || named.nextClearBit(Math.max(1, first)) < used.length()) {
            return true;
        }
        byNumber.tailMap(next.number(), false).values().forEach(row -> named.and(row.written()));
        return next.typed().isEmpty() && !isWithin(named, next.written());
    }

    /** One cell that is merged across, above a wider row with text in it. */
    private boolean isTitle(SheetRow row) {
        List<Heading> headings = headingsIn(row.number());
        return headings.size() == 1
                && headings.get(0).cells().isWide()
                && byNumber.tailMap(row.number(), false).values().stream()
                        .filter(next -> next.written().cardinality() > 1)
                        .findFirst()
                        .filter(next -> !isWithin(next.written(), next.typed()))
                        .isPresent();
    }

    private int topOfGroups(SheetRow row) {
        int top = row.number();
        while (!merges.isEmpty()
                && headingsIn(top - 1).stream()
                        .anyMatch(heading -> heading.cells().isWide())) {
            top--;
        }
        return top;
    }

    /** The header that has these rows, and those under them that belong to it. */
    private Header headerAt(int top, int number, int firstColumn) {
        Set<Heading> headings = new LinkedHashSet<>();
        merges.values().stream()
                .filter(cells -> cells.firstRow() < top && cells.hasRow(top))
                .forEach(cells -> headingsIn(cells.firstRow()).stream()
                        .filter(heading -> heading.cells().equals(cells))
                        .forEach(headings::add));
        int last = top - 1;
        do {
            headings.addAll(headingsIn(++last));
        } while (last < number || goesOnUnder(last, headings));
        return new Header(selection, new Area(top, firstColumn, last, Area.MOST_COLUMNS), headings);
    }

    private boolean goesOnUnder(int last, Set<Heading> headings) {
        if (merges.isEmpty()) {
            return false;
        }
        List<Area> lowest = headings.stream()
                .map(Heading::cells)
                .filter(cells -> cells.hasRow(last))
                .toList();
        Optional<SheetRow> next = Optional.ofNullable(byNumber.get(last + 1));
        BitSet written = next.map(SheetRow::written).orElseGet(BitSet::new);
        List<Area> groups = lowest.stream()
                .filter(cells -> within(cells, written).cardinality() > 1)
                .toList();
        // A note beside the table may be merged down too, but has nothing under it.
        if (lowest.stream()
                .anyMatch(cells -> cells.lastRow() > last
                        && (!groups.isEmpty()
                                || below(cells.lastRow(), SheetRow::written).get(cells.firstColumn())))) {
            return true;
        }
        if (groups.isEmpty()) {
            return false;
        }
        // With nothing merged down, sub-headings are text above numbers, or leave the other headings' columns empty.
        BitSet typed = below(last + 1, SheetRow::typed);
        List<Area> others = lowest.stream().filter(cells -> !cells.isWide()).toList();
        return (next.orElseThrow().typed().isEmpty()
                        && groups.stream()
                                .anyMatch(cells -> within(cells, written).intersects(typed)))
                || (!others.isEmpty() && others.stream().noneMatch(cells -> written.get(cells.firstColumn())));
    }

    private List<Heading> headingsIn(int number) {
        SheetRow row = byNumber.get(number);
        List<Heading> headings = new ArrayList<>();
        if (row != null) {
            List<String> texts = row.texts();
            int covered = 0;
            for (int column :
                    row.written().stream().filter(any -> any <= texts.size()).toArray()) {
                if (column > covered) {
                    Area cells = merges.getOrDefault(List.of(number, column), Area.of(number, column));
                    headings.add(new Heading(cells, texts.get(column - 1)));
                    covered = cells.lastColumn();
                }
            }
        }
        return headings;
    }

    private BitSet below(int number, Function<SheetRow, BitSet> columnsOf) {
        return byNumber.tailMap(number, false).values().stream()
                .map(columnsOf)
                .collect(BitSet::new, BitSet::or, BitSet::or);
    }

    private static BitSet within(Area cells, BitSet columns) {
        BitSet some = new BitSet();
        some.set(cells.firstColumn(), Math.max(cells.firstColumn(), cells.lastColumn()) + 1);
        some.and(columns);
        return some;
    }

    private static boolean isWithin(BitSet some, BitSet all) {
        return some.stream().allMatch(all::get);
    }
}
