package dev.tributary.excel.edit;

import static java.util.Objects.requireNonNullElse;

import dev.tributary.excel.cells.Area;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** The cells whose saved values are out of date, as one bit each. In doubt a cell is among them. */
final class StaleCells {
    private final Map<String, Integer> sheets = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    /** For each sheet, the rows of each column. */
    private final List<NavigableMap<Integer, BitSet>> cells = new ArrayList<>();

    private final BitSet written = new BitSet();
    /** What each name or table stands for, in any scope. */
    private final Map<String, List<Reference>> names = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private long marks;

    /** Sheets are added in the workbook's order. */
    void addSheet(String name, boolean isWritten) {
        written.set(cells.size(), isWritten);
        sheets.put(name, cells.size());
        cells.add(new TreeMap<>());
    }

    void addName(String name, List<Reference> meaning) {
        names.computeIfAbsent(name, none -> new ArrayList<>()).addAll(meaning);
    }

    void mark(String sheet, Area area) {
        for (int column = area.firstColumn(); column <= area.lastColumn(); column++) {
            BitSet rows = columnsOf(sheet).computeIfAbsent(column, none -> new BitSet());
            rows.set(area.firstRow(), Math.min(area.lastRow(), Area.MOST_ROWS) + 1);
        }
        marks++;
    }

    /** Grows whenever cells are marked. */
    long marks() {
        return marks;
    }

    boolean has(String sheet, int row, int column) {
        BitSet rows = columnsOf(sheet).get(column);
        return rows != null && rows.get(row);
    }

    private NavigableMap<Integer, BitSet> columnsOf(String sheet) {
        return cells.get(sheets.getOrDefault(sheet, -1));
    }

    /** Whether a formula on a sheet reads any of them. {@code reach} gives all that a range moves over where it is shared. */
    boolean areReadBy(List<Reference> formula, String sheet, UnaryOperator<Area> reach) {
        return areReadBy(formula, sheet, reach, new HashSet<>());
    }

    private boolean areReadBy(List<Reference> formula, String sheet, UnaryOperator<Area> reach, Set<String> seen) {
        boolean offsets =
                formula.stream().anyMatch(reference -> reference.text().equalsIgnoreCase("OFFSET"));
        for (Reference reference : formula) {
            Area area = reference.area();
            if (area != null) {
                // In a name, a range that is not fixed moves with the cell that uses it.
                boolean roams = offsets || (!seen.isEmpty() && !reference.isFixed());
                if (touch(
                        requireNonNullElse(reference.sheets(), sheet), roams ? Area.WHOLE_SHEET : reach.apply(area))) {
                    return true;
                }
            } else if (reference.text().equalsIgnoreCase("INDIRECT") || isStaleName(reference.text(), sheet, seen)) {
                return true;
            }
        }
        return false;
    }

    private boolean isStaleName(String name, String sheet, Set<String> seen) {
        List<Reference> meaning = names.get(name);
        return meaning != null
                && seen.add(name.toUpperCase(Locale.ROOT))
                && areReadBy(meaning, sheet, UnaryOperator.identity(), seen);
    }

    private boolean touch(String span, Area area) {
        Integer first = sheets.get(span.substring(span.indexOf(':') + 1));
        Integer last = span.contains(":") ? sheets.get(span.substring(0, span.indexOf(':'))) : first;
        if (first == null || last == null) {
            return true;
        }
        for (int sheet = Math.min(first, last); sheet <= Math.max(first, last); sheet++) {
            if (written.get(sheet)) {
                return true;
            }
            for (BitSet rows : cells.get(sheet)
                    .subMap(area.firstColumn(), true, area.lastColumn(), true)
                    .values()) {
                if (area.isTall() ? area.hasRow(rows.nextSetBit(area.firstRow())) : rows.get(area.firstRow())) {
                    return true;
                }
            }
        }
        return false;
    }
}
