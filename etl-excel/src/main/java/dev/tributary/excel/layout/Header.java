package dev.tributary.excel.layout;

import static java.util.stream.Collectors.joining;

import dev.tributary.component.source.HeaderSearch;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.Wording;
import dev.tributary.excel.cells.Area;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The headings of one or more rows, and the names that they give the columns under them. */
public final class Header {
    /** A cell with text, and all that it is merged over. */
    public record Heading(Area cells, String text) {
        public String describe() {
            return "the heading " + Wording.quoted(text) + " is merged over " + cells.reference();
        }
    }

    private final SelectedSheet selection;
    private final List<Heading> headings;
    private final Area place;
    /** The headings over each column, from the top. */
    private final Map<Integer, List<Heading>> stacks = new HashMap<>();

    /** {@code place} has the header's rows, and the first column of its table. */
    Header(SelectedSheet selection, Area place, Collection<Heading> headings) {
        this.selection = selection;
        this.headings = headings.stream()
                .sorted(Comparator.comparingInt(heading -> heading.cells.firstRow()))
                .toList();
        this.place = place;
        for (Heading heading : this.headings) {
            int last = Math.min(heading.cells.lastColumn(), selection.area().lastColumn());
            for (int column = heading.cells.firstColumn(); column <= last; column++) {
                stacks.computeIfAbsent(column, none -> new ArrayList<>()).add(heading);
            }
        }
    }

    Position position() {
        return selection.ofRow(place.firstRow());
    }

    String describeRows() {
        return (place.isTall() ? "rows " + place.firstRow() + " to " : "row ") + lastRow();
    }

    int lastRow() {
        return place.lastRow();
    }

    int lastColumn() {
        return stacks.keySet().stream().max(Integer::compare).orElse(0);
    }

    List<Heading> headings() {
        return headings;
    }

    /** The text of each row, by column. */
    public List<Map<Integer, String>> rows() {
        Map<Integer, Map<Integer, String>> rows = new TreeMap<>();
        for (Heading heading : headings) {
            rows.computeIfAbsent(heading.cells.firstRow(), none -> new TreeMap<>())
                    .put(heading.cells.firstColumn(), heading.text.strip());
        }
        return List.copyOf(rows.values());
    }

    /** A heading that is merged across names only the first column that has no other under it. */
    List<Integer> columns() {
        return IntStream.rangeClosed(place.firstColumn(), lastColumn())
                .filter(column -> coverOf(column) == null)
                .boxed()
                .toList();
    }

    /** One for each of {@link #columns}. Names that would be the same begin with those of their groups. */
    List<String> names() {
        Set<String> ambiguous = ambiguousNames();
        return HeaderSearch.namesIn(
                columns().stream()
                        .map(column -> ambiguous.contains(nameOf(column)) ? join(stackOf(column)) : nameOf(column))
                        .toList(),
                position());
    }

    Set<String> ambiguousNames() {
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        Set<String> again = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        columns().stream()
                .map(this::nameOf)
                .filter(name -> !name.isEmpty() && !seen.add(name))
                .forEach(again::add);
        return again;
    }

    /** The column of each wanted name, or null. A column goes by any of its own headings, or by them all in a row. */
    int @Nullable [] match(HeaderSearch search) {
        List<String> spellings = new ArrayList<>();
        List<Integer> owners = new ArrayList<>();
        for (int column : columns()) {
            Set<String> own = new LinkedHashSet<>(List.of(nameOf(column), join(stackOf(column))));
            ownOf(column).forEach(heading -> own.add(heading.text.strip()));
            spellings.addAll(own);
            owners.addAll(Collections.nCopies(own.size(), column));
        }
        int[] places = search.match(spellings, position());
        return places == null ? null : IntStream.of(places).map(owners::get).toArray();
    }

    /** The full names of the columns under a heading, if it is a group above others. */
    List<String> namesUnder(Heading group) {
        return columns().stream()
                .filter(column ->
                        stackOf(column).contains(group) && !ownOf(column).contains(group))
                .map(column -> join(stackOf(column)))
                .toList();
    }

    /** By column: the heading of a wanted one further left, where that is merged over it. */
    @Nullable
    public Heading[] coversOf(int[] wanted) {
        @Nullable Heading[] covers = new Heading[lastColumn() + 1];
        for (int column : wanted) {
            for (int next = column + 1; coverOf(next) != null; next++) {
                covers[next] = coverOf(next);
            }
        }
        return covers;
    }

    private @Nullable Heading coverOf(int column) {
        Heading lowest = lowestOf(column);
        return lowest != null && lowest.equals(lowestOf(column - 1)) ? lowest : null;
    }

    private @Nullable Heading lowestOf(int column) {
        List<Heading> stack = stackOf(column);
        return stack.isEmpty() ? null : stack.get(stack.size() - 1);
    }

    private List<Heading> stackOf(int column) {
        return stacks.getOrDefault(column, List.of());
    }

    /** Those that are no wider than the lowest, such as "Net" above "EUR". */
    private List<Heading> ownOf(int column) {
        Heading lowest = lowestOf(column);
        return stackOf(column).stream()
                .filter(heading -> lowest != null
                        && heading.cells.firstColumn() >= lowest.cells.firstColumn()
                        && heading.cells.lastColumn() <= lowest.cells.lastColumn())
                .toList();
    }

    private String nameOf(int column) {
        return join(ownOf(column));
    }

    private static String join(List<Heading> headings) {
        return headings.stream().map(heading -> heading.text.strip()).collect(joining(" "));
    }
}
