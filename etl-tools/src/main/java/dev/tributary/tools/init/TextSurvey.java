package dev.tributary.tools.init;

import dev.tributary.component.csv.CsvSource;
import dev.tributary.component.csv.CsvTop;
import dev.tributary.component.source.TopRow;
import dev.tributary.data.Batch;
import dev.tributary.data.text.DotDoubt;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.storage.StoredFile;
import dev.tributary.tools.init.columns.DraftColumn;
import dev.tributary.tools.init.layout.Heading;
import dev.tributary.tools.init.layout.HeadingSearch;
import dev.tributary.tools.init.layout.SeparatorChoice;
import dev.tributary.tools.init.layout.TableBody;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the layout and the types of delimited files. */
record TextSurvey(List<StoredFile> files) {
    /** How many more fields than any of the first rows a later one may have, and still be looked at. */
    private static final int SPARE_FIELDS = 16;

    private static final Pattern ROW_NAMES = Pattern.compile("\".*\\R\"1\".*\\R\"2\"");

    /** Reads the files in the usual way, or with other quotes or escapes if that leaves no row out. */
    Draft fill(Draft start) {
        try {
            Draft usual = fill(start, QuoteStyle.usualIn(files.get(0)));
            return usual.firstReject == null
                    ? usual
                    : requote(start, usual.firstReject)
                            .filter(other -> !other.rejects())
                            .orElse(usual);
        } catch (RunFailure failure) {
            return requote(start, failure).orElseThrow(() -> failure);
        }
    }

    private Optional<Draft> requote(Draft start, RunFailure complaint) {
        List<Draft> drafts = new ArrayList<>();
        for (QuoteStyle quoting : QuoteStyle.after(complaint.reason(), files.get(0))) {
            try {
                drafts.add(fill(start, quoting));
            } catch (RunFailure failure) {
                if (SourceSurvey.isAboutEncoding(failure)) {
                    throw failure;
                }
            }
        }
        return drafts.stream().min(Comparator.comparing(Draft::rejects));
    }

    private Draft fill(Draft start, QuoteStyle quoting) {
        Draft draft = quoting.applyTo(start.copy());
        StoredFile first = files.get(0);
        CsvTop top = draft.get("delimiter") != null
                ? topOf(first, draft)
                : SeparatorChoice.among(separator -> topOf(first, draft.copy().set("delimiter", separator)));
        String delimiter = top.separator().replace("\t", "\\t");
        List<Layout> all = files.stream()
                .map(file -> layoutOf(file, draft.copy().set("delimiter", delimiter), quoting))
                .toList();
        Layout layout = all.get(0);
        if (!layout.bindsByName() || !top.isUsual()) {
            draft.set("delimiter", delimiter);
        }
        if (!layout.bindsByName()) {
            long skipped = layout.heading().firstDataLine(true) - 1;
            draft.set("header", false).set("skip", skipped == 0 ? null : skipped);
        }
        layout.declare(draft, all);
        List<TableBody.Count> lacking = all.stream()
                .flatMap(one -> one.body().lengths.headMap(one.width()).values().stream())
                .toList();
        if (!quoting.isExport() && isInStep(lacking)) {
            draft.set("short-rows", "pad");
            draft.remarks.add("The last columns are missing from " + Wording.count(rowsIn(lacking), "row")
                    + ", and are read as NULL. If that is a fault, remove short-rows.");
        }
        if (draft.fields.size() == 1) {
            draft.set("long-rows", layout.body().filled.length() > 1 ? "join" : null);
            draft.remarks.add(
                    "It has one column. If something separates its fields, start again and name that as the delimiter.");
        }
        DotDoubt dots = quoting.isExport() || delimiter.equals(",")
                ? DotDoubt.NONE
                : delimiter.equals(";") ? DotDoubt.ALL : DotDoubt.FEWER_PLACES;
        draft.chooseTypes(dots, false);
        layout.guard(draft, true);
        return draft;
    }

    private static CsvTop topOf(StoredFile file, Draft draft) {
        return CsvTop.of(draft.as(CsvSource.class), file);
    }

    private Layout layoutOf(StoredFile file, Draft draft, QuoteStyle quoting) {
        CsvTop top = topOf(file, draft);
        Heading heading = HeadingSearch.among(withRowNames(file, top.rows()), Position.of(file.shown()));
        TableBody body = new TableBody(heading, true);
        scan(draft.set("path", file.shown()), top, heading, body);
        int width = quoting.isExport() ? heading.top().cells().size() : widthOf(heading, body);
        return new Layout(file.shown(), heading, body, 0, width);
    }

    /** R's write.table numbers the rows, in quotes, and gives that column no field in the header. */
    private static List<TopRow> withRowNames(StoredFile file, List<TopRow> rows) {
        if (rows.size() < 2
                || rows.get(1).cells().size() != rows.get(0).cells().size() + 1
                || !ROW_NAMES.matcher(FileKind.startOf(file, QuoteStyle.HEAD)).lookingAt()) {
            return rows;
        }
        List<String> names = new ArrayList<>(rows.get(0).cells());
        names.add(0, "");
        List<TopRow> named = new ArrayList<>(rows);
        named.set(0, new TopRow(1, names));
        return named;
    }

    /**
     * A value past the header's last field may be a column with no name, or come of a separator within a value. It is a
     * column if most rows have it, or if the column before it still has its number or date.
     */
    private static int widthOf(Heading heading, TableBody body) {
        int fields = heading.top().cells().size();
        int named = heading.head().stream().mapToInt(TopRow::width).max().orElse(1);
        Collection<TableBody.Count> longer = body.lengths.tailMap(fields, false).values();
        boolean isColumn = 2 * rowsIn(longer) > rowsIn(body.lengths.values())
                || (fields > 1 && heading.sample().isTyped(fields - 1) && isInStep(longer));
        return Math.max(named, (isColumn ? body.filled : body.filled.get(0, fields)).length());
    }

    private static boolean isInStep(Collection<TableBody.Count> counts) {
        return counts.stream().mapToLong(count -> count.inStep).sum() > 0;
    }

    private static long rowsIn(Collection<TableBody.Count> counts) {
        return counts.stream().mapToLong(count -> count.rows).sum();
    }

    /** Reads every row under the header with just the fields that it has: an empty one is text, and a missing one NULL. */
    private void scan(Draft draft, CsvTop top, Heading heading, TableBody body) {
        draft.set("header", false)
                .set("skip", heading.firstDataLine(true) - 1)
                .set("empty-rows", "keep")
                .set("empty-fields", "zero")
                .set("short-rows", "pad")
                .set("on-error", "redirect");
        int most = top.rows().stream().mapToInt(row -> row.cells().size()).max().orElseThrow() + SPARE_FIELDS;
        IntStream.range(0, most).forEach(field -> draft.fields.add(new DraftColumn("c" + field, null)));
        long[] line = {0};
        draft.read(batch -> {
            for (int row = 0; row < batch.size(); row++) {
                body.add(new TopRow(++line[0], cellsOf(batch, row, most)));
            }
        });
        body.end();
    }

    /** Few of them are ever looked at. */
    private static List<String> cellsOf(Batch batch, int row, int most) {
        int count = most;
        while (count > 0 && batch.column(count - 1).isNull(row)) {
            count--;
        }
        int fields = count;
        return new AbstractList<>() {
            @Override
            public String get(int column) {
                return batch.column(column).isNull(row)
                        ? ""
                        : batch.column(column).getString(row);
            }

            @Override
            public int size() {
                return fields;
            }
        };
    }
}
