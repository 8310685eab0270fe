package dev.tributary.engine.starter;

import dev.tributary.component.source.HeaderSearch;
import dev.tributary.component.source.TopRow;
import dev.tributary.data.Type;
import dev.tributary.data.text.Blanks;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.Wording;
import dev.tributary.spec.UniqueNames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where the table begins among a file's first rows.
 *
 * @param top the table's first row
 * @param isHeader whether that names the columns
 * @param below the rows after it
 */
record Heading(TopRow top, boolean isHeader, boolean hasTitle, List<TopRow> below) {
    private static final Pattern VALUE = Pattern.compile("[-+(]?\\d[-+\\d.,:/ TZ)]*");
    private static final Pattern YEAR_OR_MONTH = Pattern.compile("(19|20)\\d\\d(-\\d\\d)?");
    private static final int MOST_TITLE_ROWS = 10;

    /** The table begins at the first row that is as wide as most, unless a plainer header stands next to that. */
    static Heading among(List<TopRow> rows, Position file) {
        if (rows.isEmpty()) {
            throw new HeaderSearch(List.of()).failure(file);
        }
        int usual = rows.stream().map(TopRow::width).sorted().toList().get(rows.size() / 2);
        int margin = rows.stream().mapToInt(TopRow::margin).min().orElseThrow();
        int first = IntStream.range(0, rows.size())
                .filter(row -> rows.get(row).width() >= usual
                        && 2 * rows.get(row).values().size() >= usual - margin)
                .findFirst()
                .orElse(0);
        for (int row = first + 1; row < Math.min(rows.size(), first + MOST_TITLE_ROWS); row++) {
            if (isUnderTitle(rows, first, row) || (row == first + 1 && isUnderGroups(rows, row))) {
                first = row;
            }
        }
        // A header whose last columns have no names is narrower than its rows.
        if (first > 0
                && !hasNames(rows.get(first))
                && hasNames(rows.get(first - 1))
                && rows.get(first - 1).values().size() > 1) {
            first--;
        }
        List<TopRow> below = rows.subList(first + 1, rows.size());
        TopRow top = rows.get(first);
        return new Heading(top, hasNames(top) || namesNumbers(top, below), first > 0, below);
    }

    /** Whether a row of names, set off by an empty line, has more of them than any row above has values. */
    private static boolean isUnderTitle(List<TopRow> rows, int first, int index) {
        TopRow row = rows.get(index);
        return row.line() > rows.get(index - 1).line() + 1
                && hasNames(row)
                && (rows.subList(first, index).stream().allMatch(above -> above.width() < row.width())
                        || (!hasNames(rows.get(first)) && index == first + 1));
    }

    /** Whether a row names the columns that the row above only groups, as merged cells do. */
    private static boolean isUnderGroups(List<TopRow> rows, int index) {
        TopRow row = rows.get(index);
        return row.values().size() > rows.get(index - 1).values().size()
                && hasNames(row)
                && namesNumbers(row, rows.subList(index + 1, rows.size()));
    }

    private static boolean hasNames(TopRow row) {
        List<String> values =
                row.values().stream().filter(VALUE.asMatchPredicate()).toList();
        return values.isEmpty() || (values.size() > 1 && values.stream().allMatch(YEAR_OR_MONTH.asMatchPredicate()));
    }

    /** Whether some column has a word on top and only numbers or dates below. */
    private static boolean namesNumbers(TopRow top, List<TopRow> below) {
        return IntStream.range(0, top.width()).anyMatch(column -> {
            List<String> values = below.stream()
                    .map(row -> cell(row, column))
                    .filter(cell -> !cell.isEmpty())
                    .toList();
            return !cell(top, column).isEmpty()
                    && !VALUE.matcher(cell(top, column)).matches()
                    && !values.isEmpty()
                    && values.stream().allMatch(VALUE.asMatchPredicate());
        });
    }

    private static String cell(TopRow row, int column) {
        return column < row.cells().size() ? Blanks.strip(row.cells().get(column)) : "";
    }

    /** The number of columns, with those at the end that most rows fill and the header does not name. */
    int width() {
        List<Integer> widths = below.stream().map(TopRow::width).sorted().toList();
        return Math.max(top.width(), widths.isEmpty() ? 0 : widths.get((widths.size() - 1) / 2));
    }

    /** The empty columns to the left of the table. */
    int margin() {
        return below.stream().mapToInt(TopRow::margin).reduce(top.margin(), Math::min);
    }

    /** Whether a source can find each column by its name. If not, they bind by position. */
    boolean bindsByName(int from) {
        List<String> names = names(from);
        return isHeader
                && names.stream()
                        .noneMatch(name -> Field.tidy(name).isEmpty() || name.matches("(?s).*[\\p{Cc}&&[^\\s]].*"))
                && new HeaderSearch(names).match(top.cells(), Position.of("")) != null;
    }

    List<Field> fields(int from) {
        boolean byName = bindsByName(from);
        UniqueNames taken = new UniqueNames(List.of());
        List<Field> fields = new ArrayList<>();
        for (String written : names(from)) {
            String tidy = isHeader ? Field.tidy(written) : "";
            String name = taken.claim(tidy.isEmpty() ? "column" + (fields.size() + 1) : tidy);
            boolean isFound =
                    !byName || new HeaderSearch(List.of(name)).match(List.of(written), Position.of("")) != null;
            fields.add(new Field(name, isFound ? null : written, Type.STRING, null));
        }
        return fields;
    }

    private List<String> names(int from) {
        return IntStream.range(from, width())
                .mapToObj(column -> cell(top, column))
                .toList();
    }

    /** The line after the header, or else that of the first row. */
    long firstDataLine(boolean cellsSpanLines) {
        long breaks = cellsSpanLines
                ? top.cells().stream()
                        .mapToLong(cell -> (cell + ".").lines().count() - 1)
                        .sum()
                : 0;
        return top.line() + (isHeader ? 1 + breaks : 0);
    }

    /** What would be lost or misplaced of another file, whose header is the row with most of these names. */
    Optional<String> differenceFrom(String file, List<TopRow> rows, int from) {
        Set<String> known = new HashSet<>(comparableNames(top));
        Predicate<String> isKnown = name -> known.contains(comparable(name));
        Optional<TopRow> header = rows.stream()
                .max(Comparator.comparingLong(
                        row -> row.values().stream().filter(isKnown).count()));
        if (!bindsByName(from)) {
            return header.filter(row ->
                            row.line() != top.line() || !comparableNames(row).equals(comparableNames(top)))
                    .map(row -> "The header of " + file + " differs from the first file's, or is on another line, so"
                            + " its values may land in the wrong columns. Give it a source of its own.");
        }
        return header.map(row -> row.values().stream()
                        .filter(isKnown.negate())
                        .map(Wording::quoted)
                        .toList())
                .filter(added -> !added.isEmpty())
                .map(added -> "The columns are those of the first file. " + file + " also has " + Wording.list(added)
                        + ", which will not be read. To keep all, give such files a source of their own.");
    }

    private static List<String> comparableNames(TopRow row) {
        return row.cells().stream().limit(row.width()).map(Heading::comparable).toList();
    }

    private static String comparable(String name) {
        return Field.tidy(Blanks.strip(name)).toLowerCase(Locale.ROOT);
    }

    /** What the user should check, if anything. */
    @Nullable
    String remark(int from) {
        String title = hasTitle ? " What stands above it is passed over." : "";
        if (!isHeader) {
            return "Line " + top.line()
                    + " looks like data and not like a header, so the columns bind by position. Give them names."
                    + title;
        }
        if (!bindsByName(from)) {
            return "The header on line " + top.line() + " has empty or repeated names, so the columns bind by position."
                    + title;
        }
        return hasTitle ? "The header is on line " + top.line() + "." + title : null;
    }
}
