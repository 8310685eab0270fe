package dev.tributary.tools.init;

import dev.tributary.component.source.HeaderSearch;
import dev.tributary.component.source.SheetSource;
import dev.tributary.component.source.TopRow;
import dev.tributary.data.Type;
import dev.tributary.data.text.DotDoubt;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.Wording;
import dev.tributary.storage.StoredFile;
import dev.tributary.tools.init.columns.ColumnProfile;
import dev.tributary.tools.init.columns.DraftColumn;
import dev.tributary.tools.init.layout.Heading;
import dev.tributary.tools.init.layout.HeadingSearch;
import dev.tributary.tools.init.layout.SheetChoice;
import dev.tributary.tools.init.layout.TableBody;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the sheet, the layout and the types of workbooks. */
record SheetSurvey(List<StoredFile> files) {
    private static final Set<String> ERRORS =
            Set.of("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!");

    Draft fill(Draft start) {
        Draft draft = start.get("sheet") == null ? open(start, files.get(0), book -> withSheet(book, start)) : start;
        NavigableMap<String, Long> errors = new TreeMap<>();
        List<Layout> all = files.stream()
                .map(file -> open(draft, file, book -> layoutOf(book, file, draft.get("sheet"), errors)))
                .toList();
        Layout layout = all.get(0);
        if (!layout.bindsByName()) {
            // Open to the right, so that a value in a further column is an error and not lost.
            String left = lettersOf(layout.margin());
            draft.set("range", left + layout.heading().firstDataLine(false) + ":XFD");
            draft.set("header", false);
        }
        layout.declare(draft, all);
        long cells = errors.values().stream().reduce(0L, Long::sum);
        if (errors.size() == 1) {
            draft.set("null", errors.firstKey());
        } else if (cells > 0) {
            draft.set("on-error", "ignore").set("max-errors", cells);
        }
        if (cells > 0) {
            draft.remarks.add("It has " + Wording.list(errors.keySet()) + " in " + Wording.count(cells, "cell")
                    + ", read as NULL. If that is a fault, remove "
                    + (errors.size() == 1 ? "null." : "on-error and max-errors."));
        }
        chooseTypes(draft);
        layout.guard(draft, false);
        return draft;
    }

    private static String lettersOf(int column) {
        return column < 0 ? "" : lettersOf(column / 26 - 1) + (char) ('A' + column % 26);
    }

    private Layout layoutOf(
            SheetSource.Sheets book, StoredFile file, @Nullable String sheet, Map<String, Long> errors) {
        Heading heading = HeadingSearch.among(topOf(book, sheet), Position.of(file.shown()));
        TableBody body = new TableBody(heading, false);
        long firstLine = heading.firstDataLine(false);
        book.read(sheet, row -> {
            if (row.line() >= firstLine) {
                body.add(row);
                row.cells().stream().filter(ERRORS::contains).forEach(error -> errors.merge(error, 1L, Long::sum));
            }
            return true;
        });
        body.end();
        BitSet used = (BitSet) body.filled.clone();
        heading.head().forEach(row -> used.set(row.margin(), row.width()));
        return new Layout(file.shown(), heading, body, used.nextSetBit(0), used.length());
    }

    /** The first needs no name. */
    private Draft withSheet(SheetSource.Sheets book, Draft draft) {
        List<String> sheets = book.names();
        if (sheets.size() < 2) {
            return draft;
        }
        Map<String, List<TopRow>> tops = new LinkedHashMap<>();
        sheets.forEach(sheet -> tops.put(sheet, topOf(book, sheet)));
        String chosen = SheetChoice.among(tops);
        List<String> others = new ArrayList<>(sheets);
        others.removeIf(sheet ->
                sheet.equals(chosen) || tops.getOrDefault(sheet, List.of()).isEmpty());
        if (!others.isEmpty()) {
            draft.remarks.add("It reads the sheet " + Wording.quoted(chosen) + ", and not "
                    + Wording.list(others.stream().map(Wording::quoted).toList())
                    + ". To read another, name it after the file, as in "
                    + files.get(0).shown() + "#" + others.get(0) + ".");
        }
        return draft.set("sheet", chosen.equals(sheets.get(0)) ? null : chosen);
    }

    private <T> T open(Draft draft, StoredFile file, Function<SheetSource.Sheets, T> look) {
        return draft.as(SheetSource.class).open(file, draft.probe.binder().environment(), look);
    }

    private static List<TopRow> topOf(SheetSource.Sheets book, @Nullable String sheet) {
        List<TopRow> top = new ArrayList<>();
        book.read(sheet, row -> row.width() == 0 || (top.add(row) && top.size() < HeaderSearch.MOST_ROWS));
        return top;
    }

    /** A code is often kept as a number, and given its zeros by the cell's format. */
    private void chooseTypes(Draft draft) {
        List<ColumnProfile> displayed = draft.copy().set("as-displayed", true).profile(DotDoubt.NONE, true);
        List<ColumnProfile> stored = draft.chooseTypes(DotDoubt.NONE, true);
        for (int column = 0; column < displayed.size(); column++) {
            DraftColumn field = draft.fields.get(column);
            String code = displayed.get(column).code;
            boolean gainsZeros = displayed.get(column).paddedNumbers > stored.get(column).paddedNumbers;
            if (code != null
                    && (field.type().equals(Type.INT64) || (field.type().isText() && gainsZeros))) {
                String why = "Text, since the sheet displays codes such as " + Wording.quoted(code) + ".";
                draft.fields.set(column, new DraftColumn(field.name(), field.from(), Type.STRING, "displayed", why));
            }
        }
    }
}
