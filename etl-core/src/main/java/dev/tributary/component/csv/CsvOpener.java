package dev.tributary.component.csv;

import dev.tributary.component.source.HeaderSearch;
import dev.tributary.component.text.Block;
import dev.tributary.component.text.RowEnds;
import dev.tributary.component.text.Separator;
import dev.tributary.component.text.TextFile;
import dev.tributary.component.text.TextLayout;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Reads what comes before the rows of a delimited file: it finds the header and the separator, as far as they are not set. */
final class CsvOpener {
    private static final Separator SEMICOLON = new Separator(";");
    private static final List<Separator> SEPARATORS =
            List.of(new Separator(","), SEMICOLON, new Separator("|"), new Separator("\t"));

    private final CsvSource source;
    private final RowEnds rowEnds;
    private final RowEnds headerEnds;
    private final Set<String> told = new HashSet<>();

    private record Header(CsvRow row, Position position) {}

    CsvOpener(CsvSource source) {
        this.source = source;
        rowEnds = RowEnds.of(source.rowDelimiter());
        headerEnds = source.headerRowDelimiter() == null ? rowEnds : RowEnds.of(source.headerRowDelimiter());
    }

    /** The names of the columns, for a source that declares none. */
    List<String> readNames(TextFile file) {
        Header first = firstRow(file);
        return source.header()
                ? HeaderSearch.namesIn(first.row.cells(), first.position)
                : IntStream.rangeClosed(1, first.row.cells().size())
                        .mapToObj(number -> "column" + number)
                        .toList();
    }

    /** For a source that declares no columns: each file must have the same ones, or some would be lost. */
    TextLayout openUndeclared(TextFile file, List<String> names, Consumer<String> log) {
        if (!source.header()) {
            return open(file, names, log);
        }
        Header header = firstRow(file);
        List<String> own = HeaderSearch.namesIn(header.row.cells(), header.position);
        HeaderSearch search = new HeaderSearch(names);
        int[] fields = search.match(own, header.position);
        if (fields == null) {
            throw search.failure(header.position);
        }
        if (own.size() > names.size()) {
            throw RunFailure.data(
                    header.position,
                    "this file has " + own.size() + " columns, and the first had " + names.size()
                            + ". Declare the columns to read.");
        }
        return layoutUnder(header, fields, own.size(), log);
    }

    TextLayout open(TextFile file, List<String> names, Consumer<String> log) {
        Block head = head(file);
        if (!source.header()) {
            file.resume(head, 0, headerEnds);
            CsvDialect dialect = new CsvDialect(separators().get(0), rowEnds, source.quote(), false);
            return new CsvLayout(
                    dialect,
                    IntStream.range(0, names.size()).toArray(),
                    names.size(),
                    names.size(),
                    source.table().keepsEmptyRows(),
                    false);
        }
        HeaderSearch search = new HeaderSearch(names);
        int start = 0;
        for (int tried = 0; tried < HeaderSearch.MOST_ROWS && start < head.length(); tried++) {
            boolean isBlank = false;
            for (Header header : readings(file, head, start)) {
                int[] fields = search.match(header.row.cells(), header.position);
                if (fields != null) {
                    file.resume(head, header.row.next(), headerEnds);
                    return layoutUnder(header, fields, header.row.cells().size(), log);
                }
                isBlank |= header.row.isBlank();
            }
            start = source.table().skip() == null || isBlank
                    ? headerEnds.next(head.bytes(), start, head.length())
                    : head.length();
        }
        throw search.failure(Position.of(file.shown()));
    }

    private Block head(TextFile file) {
        file.skip(Objects.requireNonNullElse(source.table().skip(), 0), headerEnds);
        return file.head(headerEnds);
    }

    /** The first row that has anything in it, by the first separator that splits it. */
    private Header firstRow(TextFile file) {
        Block head = head(file);
        for (int start = 0; start < head.length(); start = headerEnds.next(head.bytes(), start, head.length())) {
            List<Header> readings = readings(file, head, start);
            if (readings.isEmpty()) {
                throw RunFailure.data(
                        place(file, head, start),
                        "the quotes in this row do not pair up. Correct them, or set quote=\"none\".");
            }
            if (readings.stream().noneMatch(reading -> reading.row.isBlank())) {
                Header first = readings.stream()
                        .filter(reading -> reading.row.cells().size() > 1)
                        .findFirst()
                        .orElse(readings.get(0));
                file.resume(head, first.row.next(), headerEnds);
                return first;
            }
        }
        throw new HeaderSearch(List.of()).failure(Position.of(file.shown()));
    }

    private List<Header> readings(TextFile file, Block head, int start) {
        List<Header> readings = new ArrayList<>();
        Position position = place(file, head, start);
        for (Separator separator : separators()) {
            CsvRow row = CsvRow.read(new CsvDialect(separator, headerEnds, source.quote(), false), head, start);
            if (row != null) {
                readings.add(new Header(row, position));
            }
        }
        return readings;
    }

    private Position place(TextFile file, Block head, int start) {
        return headerEnds.positionOf(file.shown(), head.bytes(), 0, file.line(), start);
    }

    private List<Separator> separators() {
        return source.delimiter() != null
                ? List.of(source.delimiter())
                : SEPARATORS.subList(0, source.header() ? SEPARATORS.size() : 1);
    }

    private TextLayout layoutUnder(Header header, int[] fields, int mostFields, Consumer<String> log) {
        CsvDialect dialect = header.row.dialect().endingWith(rowEnds);
        String choice =
                "the header on line " + header.position.line() + " and " + dialect.delimiter() + " between fields";
        boolean isPlain = (header.position.line() == 1 || source.table().skip() != null)
                && dialect.delimiter().equals(separators().get(0));
        if (!isPlain && told.add(choice)) {
            log.accept(header.position.file() + " has " + choice);
        }
        boolean foundSemicolons =
                source.delimiter() == null && dialect.delimiter().equals(SEMICOLON);
        return new CsvLayout(
                dialect,
                fields,
                HeaderSearch.namedWidth(header.row.cells()),
                mostFields,
                source.table().keepsEmptyRows(),
                foundSemicolons);
    }
}
