package dev.tributary.tools.init;

import static dev.tributary.component.source.TableOptions.labelOf;

import dev.tributary.component.source.HeaderSearch;
import dev.tributary.component.source.TopRow;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.Wording;
import dev.tributary.tools.init.columns.DraftColumn;
import dev.tributary.tools.init.layout.Heading;
import dev.tributary.tools.init.layout.TableBody;
import dev.tributary.xml.UniqueNames;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The table of a delimited file or a sheet, in the columns from {@code margin} up to {@code width}. */
record Layout(String file, Heading heading, TableBody body, int margin, int width) {
    /** Whether a source can find each column by its name. One with no name and no values need not be found. */
    boolean bindsByName() {
        List<String> names = heading.names(width);
        List<String> wanted = used(names).mapToObj(names::get).toList();
        return heading.head().size() == 1
                && heading.units().isEmpty()
                && wanted.stream()
                        .noneMatch(
                                name -> DraftColumn.tidy(name).isEmpty() || name.matches("(?s).*[\\p{Cc}&&[^\\s]].*"))
                && new HeaderSearch(wanted).match(heading.top().cells(), Position.of("")) != null;
    }

    private IntStream used(List<String> names) {
        return IntStream.range(margin, width)
                .filter(column -> !names.get(column).isEmpty() || body.filled.get(column));
    }

    /** Adds the columns, as text, and what passes over the footer. {@code all} are those of a glob, with this first. */
    void declare(Draft draft, List<Layout> all) {
        boolean byName = bindsByName();
        List<String> names = heading.names(width);
        UniqueNames taken = new UniqueNames(List.of());
        (byName ? used(names) : IntStream.range(margin, width)).forEach(column -> {
            String written = names.get(column);
            String tidy = DraftColumn.tidy(written);
            String name = taken.claim(tidy.isEmpty() ? "column" + (column - margin + 1) : tidy);
            boolean isFound =
                    !byName || new HeaderSearch(List.of(name)).match(List.of(written), Position.of("")) != null;
            draft.fields.add(new DraftColumn(name, isFound ? null : written));
        });
        heading.remark(byName).ifPresent(draft.remarks::add);
        // The columns are those of the first file, and a run says nothing of any that a later file adds.
        all.stream()
                .skip(1)
                .flatMap(other -> differenceFrom(other).stream())
                .findFirst()
                .ifPresent(draft.remarks::add);
        if (body.secondHeader != null) {
            draft.remarks.add(
                    "The row " + Wording.quoted(String.join(", ", body.secondHeader.values()))
                            + " looks like the header of a further table, and is read as data. Give each table a source of its own.");
        }
        List<TopRow> footer = footer();
        if (all.stream()
                        .map(Layout::footer)
                        .map(rows -> linesOf(rows) + labelOf(startOf(rows)))
                        .distinct()
                        .count()
                > 1) {
            draft.remarks.add(
                    "The files do not end alike, so their totals or notes are read as rows. Filter those out.");
        } else if (!footer.isEmpty()) {
            draft.set("skip-last", linesOf(footer)).set("footer", startOf(footer));
            draft.remarks.add("It ends with " + Wording.count(linesOf(footer), "line") + " of totals or notes, from "
                    + Wording.quoted(startOf(footer)) + " on. If those are data, remove skip-last and footer.");
        }
    }

    /** Names the last line above columns that bind by position: a whole header, or the start of a title. */
    void guard(Draft draft, boolean cellsSpanLines) {
        Stream.of(heading.above(), heading.head(), heading.units())
                .filter(rows -> !bindsByName())
                .flatMap(rows -> within(rows, margin).stream())
                .map(row -> String.join(",", row.cells()))
                .flatMap(text -> cellsSpanLines ? text.lines() : Stream.of(text))
                .filter(line -> !line.matches("[\\s,]*"))
                .forEach(line -> draft.set("heading", heading.isHeader() ? DraftColumn.tidy(line) : firstWords(line)));
    }

    private List<TopRow> footer() {
        return within(body.footer, bindsByName() ? 0 : margin);
    }

    /** Without what is to the left of the columns that are read. */
    private static List<TopRow> within(List<TopRow> rows, int from) {
        return rows.stream()
                .filter(row -> row.width() > from)
                .map(row -> new TopRow(row.line(), row.cells().subList(from, row.width())))
                .toList();
    }

    private static long linesOf(List<TopRow> rows) {
        return rows.isEmpty()
                ? 0
                : rows.get(rows.size() - 1).line() - rows.get(0).line() + 1;
    }

    private static String startOf(List<TopRow> rows) {
        return rows.isEmpty() ? "" : firstWords(String.join(",", rows.get(0).values()));
    }

    /** Up to any count or date, which will change. */
    private static String firstWords(String line) {
        return DraftColumn.tidy(line.replaceFirst("(?s)(\\p{L}[^\\d\\r\\n,]{0,40}).*", "$1"));
    }

    /** What would be lost or misplaced of another file. */
    private Optional<String> differenceFrom(Layout other) {
        List<String> own = comparableNames();
        if (!bindsByName()) {
            boolean isAlike = own.equals(other.comparableNames())
                    && heading.firstDataLine(false) == other.heading.firstDataLine(false);
            String remark = " differs from the first file's, or is on another line. Give it a source of its own.";
            return isAlike ? Optional.empty() : Optional.of("The header of " + other.file + remark);
        }
        List<String> names = other.heading.names(other.width);
        List<String> added = other.used(names)
                .mapToObj(names::get)
                .filter(name -> name.isEmpty() || !own.contains(comparable(name)))
                .map(name -> name.isEmpty() ? "a column with no name" : Wording.quoted(name))
                .toList();
        String remark = ", which will not be read. To keep all, give such files a source of their own.";
        return added.isEmpty()
                ? Optional.empty()
                : Optional.of(other.file + " also has " + Wording.list(added) + remark);
    }

    private List<String> comparableNames() {
        return heading.names(width).stream().map(Layout::comparable).toList();
    }

    private static String comparable(String name) {
        return DraftColumn.tidy(name).toLowerCase(Locale.ROOT);
    }
}
