package dev.tributary.component.csv;

import dev.tributary.component.csv.spelling.Quoting;
import dev.tributary.component.source.HeaderSearch;
import dev.tributary.component.text.Block;
import dev.tributary.component.text.RowEnds;
import dev.tributary.component.text.Separator;
import dev.tributary.component.text.TextFile;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The first rows of a delimited file, as each of the separators that it may have would split them. */
final class CsvHead {

    static final List<Separator> SEPARATORS =
            List.of(new Separator(","), new Separator(";"), new Separator("|"), new Separator("\t"));

    /** The first line with which a file tells Excel its separator. */
    private static final Pattern SEPARATOR_LINE = Pattern.compile("(?i)\"?sep=(.)\"?[,;\t]*");

    private static final int SAMPLED_ROWS = 5;

    private final TextFile file;
    private final RowEnds ends;
    private final Quoting quoting;
    private final Block block;
    private final List<Separator> separators;
    /** After the line that tells the separator, if there is one. */
    final int firstStart;

    CsvHead(TextFile file, CsvSource source, RowEnds ends) {
        this.file = file;
        this.ends = ends;
        quoting = Quoting.of(source.quote(), source.escape(), file.charset());
        file.skip(source.table(), ends);
        block = file.head(ends);
        Matcher told = SEPARATOR_LINE.matcher(ends.rowAt(block, 0));
        boolean isTold = file.line() == 1 && told.matches();
        firstStart = isTold ? next(0) : 0;
        separators = source.delimiter() != null
                ? List.of(source.delimiter())
                : isTold
                        ? Stream.concat(Stream.of(new Separator(told.group(1))), SEPARATORS.stream())
                                .distinct()
                                .toList()
                        : SEPARATORS;
    }

    boolean hasRowAt(int start) {
        return start < block.length();
    }

    int next(int start) {
        return ends.next(block, start);
    }

    /** The separator to use where the rows do not show one. */
    CsvDialect usualDialect() {
        return dialectOf(separators.get(0));
    }

    CsvDialect dialectOf(Separator separator) {
        return new CsvDialect(separator, ends, quoting);
    }

    /** The ways to read a row, in the order of the separators, without those under which the quotes make no sense. */
    List<CsvRow> readings(int start) {
        return separators.stream()
                .map(separator -> CsvRow.read(dialectOf(separator), block, start))
                .flatMap(Stream::ofNullable)
                .toList();
    }

    /** The start of the first row from {@code from} on that has anything in it, or the end. */
    int skipBlankRows(int from) {
        int start = from;
        while (hasRowAt(start) && readings(start).stream().anyMatch(CsvRow::isBlank)) {
            start = next(start);
        }
        return start;
    }

    /**
     * The first row that has anything in it. Of the separators, one that splits the next rows alike comes first, and
     * then the one that gives the most fields. A header is never taken for one name if a separator splits it.
     */
    CsvRow firstRow(boolean isHeader) {
        int start = skipBlankRows(firstStart);
        if (!hasRowAt(start)) {
            throw new HeaderSearch(List.of()).failure(Position.of(file.shown()));
        }
        Comparator<CsvRow> likelier = Comparator.comparing((CsvRow reading) -> isHeader && reading.width() > 1)
                .thenComparing(reading -> rowsFrom(reading.next(), reading.dialect()).stream()
                        .filter(row -> row.width() == reading.width())
                        .count())
                .thenComparing(reading -> reading.width());
        return readings(start).stream()
                .reduce((best, other) -> likelier.compare(other, best) > 0 ? other : best)
                .orElseThrow(() -> unreadable(start));
    }

    /** Why no separator makes sense of a row's quotes. */
    RunFailure unreadable(int start) {
        CsvScanner scanner = usualDialect().scannerOf(block);
        scanner.beginRow(start);
        do {
            scanner.field();
        } while (scanner.trouble == CsvScanner.Trouble.NONE && scanner.nextField());
        return RunFailure.data(
                positionOf(start),
                scanner.trouble == CsvScanner.Trouble.TEXT_AFTER_QUOTE
                        ? "with " + separators.get(0) + " between fields, a field goes on after its closing quote; "
                                + scanner.causeOfTextAfterQuote() + "."
                        : "the quotes in this row do not pair up. Correct them, or set quote=\"none\".");
    }

    /** Stops the run if a separator that the source does not allow would make a row the header. */
    void refuseIfHeaderUnderAnother(int start, List<String> names) {
        for (Separator other : SEPARATORS) {
            CsvRow row = separators.contains(other) ? null : CsvRow.read(dialectOf(other), block, start);
            if (row != null && new HeaderSearch(names).match(row.cells(), positionOf(start)) != null) {
                throw wrongDelimiter(positionOf(start), other, "remove it");
            }
        }
    }

    /** Stops the run if the rows from {@code start} on look like an export. False if they show that they are none. */
    boolean mayHaveEscapes(Backslashes backslashes, int start) {
        int escape = backslashes.findIn(block, start, block.length());
        if (escape >= 0) {
            throw RunFailure.data(positionOf(escape), Backslashes.ADVICE);
        }
        return !backslashes.arePlainIn(block, start);
    }

    /** Under a wrong delimiter, all the names would be read as one, and each row as one value. */
    void refuseIfSplitByAnother(CsvRow first) {
        for (Separator other : SEPARATORS) {
            CsvRow top = first.width() == 1 && !separators.contains(other) ? topOfTable(first.start(), other) : null;
            if (top != null && top.width() > 1) {
                throw wrongDelimiter(
                        positionOf(first.start()), other, "declare the one column if that is all there is");
            }
        }
    }

    private RunFailure wrongDelimiter(Position header, Separator found, String otherFix) {
        return RunFailure.data(
                header,
                "the header has " + found + " between its names, but the delimiter is " + separators.get(0)
                        + ". Set delimiter=" + found + ", or " + otherFix + ".");
    }

    /** A title above a table would be read as the name of the only column, and each row as one value. */
    void refuseIfTitle(CsvRow first) {
        int under = skipBlankRows(first.next());
        for (Separator separator : separators) {
            CsvRow top = first.namedWidth() == 1 ? topOfTable(under, separator) : null;
            if (top != null && top.namedWidth() > 1) {
                Position title = positionOf(first.start());
                throw RunFailure.data(
                        title,
                        "this looks like a title, since the rows under it have " + top.namedWidth()
                                + " fields with " + separator + " between them. Declare the columns, or set skip=\""
                                + (positionOf(under).line() - 1)
                                + "\"; if it is the header, set skip=\"" + (title.line() - 1) + "\".");
            }
        }
    }

    /** The first of the next rows, if there are several and a separator splits them alike. */
    private @Nullable CsvRow topOfTable(int from, Separator separator) {
        List<CsvRow> rows = rowsFrom(from, dialectOf(separator));
        return rows.size() > 1 && rows.stream().map(CsvRow::width).distinct().count() == 1 ? rows.get(0) : null;
    }

    /** A few rows that are not blank, as far as their quotes make sense. */
    private List<CsvRow> rowsFrom(int from, CsvDialect dialect) {
        List<CsvRow> rows = new ArrayList<>();
        for (int start = from; hasRowAt(start) && rows.size() < SAMPLED_ROWS; ) {
            CsvRow row = CsvRow.read(dialect, block, start);
            if (row == null) {
                break;
            }
            if (!row.isBlank()) {
                rows.add(row);
            }
            start = row.next();
        }
        return rows;
    }

    /** Goes on reading at an offset. */
    void resume(int start) {
        file.resume(block, start, ends);
    }

    /** Goes on after the header, and after the dashes with which a report or a database's shell underlines it. */
    void resumeUnder(CsvRow header) {
        CsvRow under = CsvRow.read(header.dialect(), block, header.next());
        resume(under != null && under.underlines(header) ? under.next() : header.next());
    }

    Position positionOf(int start) {
        return file.positionOf(block, start, ends);
    }
}
