package dev.tributary.engine.starter;

import dev.tributary.component.csv.CsvSource;
import dev.tributary.component.csv.CsvTop;
import dev.tributary.component.excel.ExcelSource;
import dev.tributary.component.excel.read.Reading;
import dev.tributary.component.excel.read.WorkbookSource;
import dev.tributary.component.source.TopRow;
import dev.tributary.data.Type;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.plan.FilePath;
import dev.tributary.plan.Glob;
import dev.tributary.spec.Expanded;
import java.io.File;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.poi.ss.util.CellReference;
import org.jspecify.annotations.Nullable;

/** Finds the layout and the types of a delimited file or a sheet. */
record FileSurvey(Probe probe, InitOptions options) {
    private static final Pattern WORKBOOK = Pattern.compile("(?is)(.*\\.xls[xm]?)(?:#(.+))?");

    static String pathOf(String source) {
        Matcher workbook = WORKBOOK.matcher(source);
        return (workbook.matches() ? workbook.group(1) : source).replace(File.separatorChar, '/');
    }

    /** The sheet's name, or else the file's. */
    static String titleOf(String source) {
        Matcher workbook = WORKBOOK.matcher(source);
        return workbook.matches() && workbook.group(2) != null ? workbook.group(2) : FilenameUtils.getBaseName(source);
    }

    List<Glob.Match> filesOf(String source) {
        return new Glob(
                        FilePath.parse(Expanded.of(pathOf(source))),
                        probe.binder().environment().folder())
                .atLeastOne();
    }

    Draft of(String source, String name) {
        Matcher workbook = WORKBOOK.matcher(source);
        if (workbook.matches()) {
            return sheet(
                    new Draft("excel-source", name).set("path", pathOf(source)).set("sheet", workbook.group(2)),
                    source);
        }
        if (source.toLowerCase(Locale.ROOT).matches(".*\\.(xml|json|dtsx)")) {
            throw new Mistake(
                    source + " is not a delimited file or a workbook. Name one of those, or a table as table:NAME.");
        }
        try {
            return text(source, name, null);
        } catch (RunFailure failure) {
            if (options.encoding() != null) {
                return text(source, name, options.encoding());
            }
            throw failure.reason().contains("encoding=")
                    ? RunFailure.data(
                            failure.position(),
                            failure.reason() + " Here, give it as --encoding (-Detl.encoding in Maven).")
                    : failure;
        }
    }

    private Draft text(String source, String name, @Nullable String encoding) {
        Draft draft = new Draft("csv-source", name)
                .set("path", pathOf(source))
                .set("encoding", encoding)
                .set("delimiter", options.delimiter());
        Glob.Match first = filesOf(source).get(0);
        CsvSource csv = probe.record(draft.toTag(), CsvSource.class);
        CsvTop top = CsvTop.of(csv, first);
        Heading heading = Heading.among(top.rows(), Position.of(first.shown()));
        if (!heading.bindsByName(0) || !top.isUsual()) {
            draft.set("delimiter", top.separator().replace("\t", "\\t"));
        }
        if (!heading.bindsByName(0)) {
            long skipped = heading.firstDataLine(true) - 1;
            draft.set("header", false).set("skip", skipped == 0 ? null : skipped);
        }
        declare(draft, heading, 0);
        compareHeaders(draft, source, heading, 0, file -> CsvTop.of(csv, file).rows());
        if (draft.fields.size() == 1) {
            draft.remarks.add(
                    "It has one column. If something other than , ; | or a tab separates its fields, start again and name that as the delimiter.");
        }
        choose(draft, profile(draft, () -> new ColumnProfile(top.separator().equals(";"), false)));
        return draft;
    }

    private Draft sheet(Draft draft, String source) {
        Glob.Match first = filesOf(source).get(0);
        ExcelSource excel = probe.record(draft.toTag(), ExcelSource.class);
        Reading reading = new Reading(excel.file(), excel.cells(), excel.table(), List.of());
        Function<Glob.Match, List<TopRow>> topOf =
                file -> WorkbookSource.readTop(file, reading, probe.binder().environment());
        Heading heading = Heading.among(topOf.apply(first), Position.of(first.shown()));
        int margin = heading.margin();
        if (!heading.bindsByName(margin)) {
            draft.set(
                            "range",
                            CellReference.convertNumToColString(margin) + heading.firstDataLine(false) + ":"
                                    + CellReference.convertNumToColString(heading.width() - 1))
                    .set("header", false);
        }
        declare(draft, heading, margin);
        compareHeaders(draft, source, heading, margin, topOf);
        Supplier<ColumnProfile> blank = () -> new ColumnProfile(false, true);
        List<ColumnProfile> stored = profile(draft, blank);
        // A code is often kept as a number, and given its zeros by the cell's format.
        List<ColumnProfile> displayed = draft.set("as-displayed", true).profile(probe, blank);
        draft.set("as-displayed", null);
        choose(draft, stored);
        for (int column = 0; column < displayed.size(); column++) {
            Field field = draft.fields.get(column);
            String code = displayed.get(column).code();
            if (code != null && field.type().equals(Type.INT64)) {
                draft.set("as-displayed", true);
                draft.fields.set(
                        column,
                        field.as(
                                Type.STRING,
                                "Text, since the sheet displays codes such as " + Wording.quoted(code) + "."));
            }
        }
        return draft;
    }

    private static void declare(Draft draft, Heading heading, int margin) {
        draft.fields.addAll(heading.fields(margin));
        Stream.ofNullable(heading.remark(margin)).forEach(draft.remarks::add);
    }

    /** The columns are those of the first file, and a run says nothing of any that a later file adds or moves. */
    private void compareHeaders(
            Draft draft, String source, Heading heading, int margin, Function<Glob.Match, List<TopRow>> topOf) {
        if (heading.isHeader()) {
            filesOf(source).stream()
                    .skip(1)
                    .flatMap(file -> heading.differenceFrom(file.shown(), topOf.apply(file), margin).stream())
                    .findFirst()
                    .ifPresent(draft.remarks::add);
        }
    }

    private List<ColumnProfile> profile(Draft draft, Supplier<ColumnProfile> blank) {
        try {
            return draft.profile(probe, blank);
        } catch (RunFailure failure) {
            // What is no row error fails again here.
            draft.setAsideBadRows(probe, failure);
            return draft.profile(probe, blank);
        }
    }

    private static void choose(Draft draft, List<ColumnProfile> profiles) {
        for (int column = 0; column < profiles.size(); column++) {
            draft.fields.set(column, profiles.get(column).choose(draft.fields.get(column)));
        }
    }
}
