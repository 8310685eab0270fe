package dev.tributary.component.csv;

import dev.tributary.component.source.HeaderSearch;
import dev.tributary.component.source.SourceColumn;
import dev.tributary.component.text.RepeatedHeader;
import dev.tributary.component.text.RowEnds;
import dev.tributary.component.text.Separator;
import dev.tributary.component.text.TextFile;
import dev.tributary.component.text.TextLayout;
import dev.tributary.component.text.TextSource;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads what comes before the rows of a delimited file: it finds the header and the separator, as far as they are not set. */
final class CsvOpener implements TextSource.Opener {
    private final CsvSource source;
    private final List<String> names;
    private final Consumer<String> log;
    private final Set<String> told = new HashSet<>();
    /** The same for every file, since they learn which columns are in demand. */
    private final List<CsvLines.Field> lineFields;
    /** Those of the file that is being opened. */
    private RowEnds rowEnds = RowEnds.ANY_LINE_END;

    CsvOpener(CsvSource source, List<SourceColumn> columns, Consumer<String> log) {
        this.source = source;
        this.log = log;
        names = columns.stream().map(SourceColumn::nameAtSource).toList();
        lineFields = columns.stream()
                .map(column -> new CsvLines.Field(column.type()))
                .toList();
    }

    private CsvHead headOf(TextFile file) {
        rowEnds = source.rowEndsOf(file);
        return new CsvHead(
                file,
                source,
                source.headerRowDelimiter() == null ? rowEnds : file.rowEnds(source.headerRowDelimiter()));
    }

    /** The names of the columns, for a source that declares none. */
    List<String> readNames(TextFile file) {
        CsvHead head = headOf(file);
        if (source.header()) {
            CsvHead.Reading header = undeclaredHeader(head);
            return HeaderSearch.namesIn(header.row().cells(), header.position());
        }
        int width = head.firstRow(false).row().cells().size();
        return IntStream.rangeClosed(1, width)
                .mapToObj(number -> "column" + number)
                .toList();
    }

    /** For a source that declares no columns: each file must have the same ones, or some would be lost. */
    private TextLayout openUndeclared(CsvHead head) {
        CsvHead.Reading header = undeclaredHeader(head);
        List<String> own = HeaderSearch.namesIn(header.row().cells(), header.position());
        HeaderSearch search = new HeaderSearch(names);
        int[] fields = search.match(own, header.position());
        if (fields == null) {
            throw search.failure(header.position());
        }
        if (own.size() > names.size()) {
            throw RunFailure.data(
                    header.position(),
                    "this file has " + own.size() + " columns, and the first had " + names.size()
                            + ". Declare the columns to read.");
        }
        return layoutUnder(head, header, fields, own.size());
    }

    @Override
    public TextLayout open(TextFile file) {
        CsvHead head = headOf(file);
        if (!source.header()) {
            return openWithoutHeader(file.shown(), head, names.size());
        }
        if (source.columns().isEmpty()) {
            return openUndeclared(head);
        }
        HeaderSearch search = new HeaderSearch(names);
        int start = head.firstStart();
        for (int tried = 0; tried < HeaderSearch.MOST_ROWS && head.hasRowAt(start); tried++, start = head.next(start)) {
            boolean isBlank = false;
            for (CsvHead.Reading header : head.readings(start)) {
                int[] fields = search.match(header.row().cells(), header.position());
                if (fields != null) {
                    return layoutUnder(
                            head, header, fields, header.row().cells().size());
                }
                isBlank |= header.row().isBlank();
            }
            if (source.table().skip() != null && !isBlank) {
                break;
            }
        }
        for (int row = head.firstStart(); row <= start && head.hasRowAt(row); row = head.next(row)) {
            head.refuseIfHeaderUnderAnother(row, names);
        }
        int first = head.skipBlankRows(head.firstStart());
        boolean isUnreadable = head.hasRowAt(first) && head.readings(first).isEmpty() && !search.hasComeClose();
        throw isUnreadable ? head.unreadable(first) : search.failure(Position.of(file.shown()));
    }

    /** The separator is the first that gives the first row a field for each column. */
    private TextLayout openWithoutHeader(String file, CsvHead head, int width) {
        CsvDialect usual = head.usualDialect();
        Separator separator = head.readings(head.skipBlankRows(head.firstStart())).stream()
                .filter(reading -> width > 1 && reading.row().cells().size() >= width && reading.namedWidth() <= width)
                .map(reading -> reading.row().dialect().delimiter())
                .findFirst()
                .orElse(usual.delimiter());
        head.resume(head.firstStart());
        if (!separator.equals(usual.delimiter())) {
            tell(file, separator + " between fields");
        }
        CsvDialect dialect = new CsvDialect(separator, rowEnds, usual.quoting());
        int[] fields = IntStream.range(0, width).toArray();
        return new CsvLayout(
                dialect.with(source.leniency().forFields(source.columns(), fields, width)),
                fields,
                lineFields,
                width,
                width,
                source.table().keepsEmptyRows(),
                RepeatedHeader.NONE,
                watch(head, dialect, width, head.firstStart()));
    }

    private CsvHead.Reading undeclaredHeader(CsvHead head) {
        CsvHead.Reading first = head.firstRow(true);
        head.refuseIfSplitByAnother(first);
        if (source.table().skip() == null) {
            head.refuseIfTitle(first);
        }
        return first;
    }

    private TextLayout layoutUnder(CsvHead head, CsvHead.Reading header, int[] fields, int mostFields) {
        head.resumeUnder(header.row());
        CsvDialect dialect = header.row().dialect().endingWith(rowEnds);
        boolean isPlain = (header.position().line() == 1 || source.table().skip() != null)
                && (source.delimiter() != null || dialect.delimiter().equals(CsvHead.SEPARATORS.get(0)));
        if (!isPlain) {
            tell(
                    header.position().file(),
                    "the header on line " + header.position().line() + " and " + dialect.delimiter()
                            + " between fields");
        }
        return new CsvLayout(
                dialect.with(source.leniency().forFields(source.columns(), fields, header.namedWidth())),
                fields,
                lineFields,
                header.namedWidth(),
                mostFields,
                source.table().keepsEmptyRows(),
                RepeatedHeader.of(header.row().text(), header.row().cells(), source.columns()),
                watch(head, dialect, mostFields, header.row().next()));
    }

    /** Judges the backslashes of the first rows. Those of later ones are found at no cost only between tabs. */
    private @Nullable Backslashes watch(CsvHead head, CsvDialect dialect, int width, int start) {
        Backslashes backslashes = new Backslashes(dialect, width, source);
        return source.escape() == null && head.mayHaveEscapes(backslashes, start) && dialect.hasTabs()
                ? backslashes
                : null;
    }

    private void tell(String file, String choice) {
        if (told.add(choice)) {
            log.accept(file + " has " + choice);
        }
    }
}
