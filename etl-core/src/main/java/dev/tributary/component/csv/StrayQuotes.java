package dev.tributary.component.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.component.source.HeaderSearch;
import dev.tributary.component.text.Block;
import dev.tributary.component.text.RowEnds;
import dev.tributary.component.text.TextRows;
import dev.tributary.data.Type;
import dev.tributary.data.Words;
import dev.tributary.diagnostic.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells a value with line ends in it from rows that two stray quotes have joined: one at the start of a field, and an
 * inch mark at the end of a later one. Both are valid CSV, so it asks whether the lines are rows when read by themselves.
 *
 * @param types that of each field which a row may have
 */
record StrayQuotes(CsvDialect dialect, int fewestFields, List<Type> types) {
    /** Prose and addresses have a comma or two, so fewer than this are no sign of rows. */
    private static final int MANY_COMMAS = 3;

    private static final Pattern LINE_END = Pattern.compile("\r\n|\r|\n");

    /** Whether a row of several lines has delimiters enough to be two. Few have. */
    boolean mayBeIn(byte[] text, int start, int end) {
        if (dialect.quoting().isDeclared() || dialect.quoting().hasEscapes() || types.size() < 2) {
            return false;
        }
        byte delimiter = dialect.delimiter().utf8()[0];
        int delimiters = 0;
        for (int at = start; at < end; at++) {
            delimiters += text[at] == delimiter && !isProse(text[at + 1]) ? 1 : 0;
        }
        return delimiters >= 2 * Math.max(1, fewestFields - 1);
    }

    private boolean isProse(byte afterDelimiter) {
        return afterDelimiter == ' '
                && !dialect.spaced()
                && ",;".contains(dialect.delimiter().text());
    }

    /** Null unless a row of several lines may be several rows. */
    TextRows.@Nullable Stop find(Block block, int start, int end) {
        if (!mayBeIn(block.bytes(), start, end)) {
            return null;
        }
        // On a copy, since the block's spare bytes hold values by now.
        byte[] row = Arrays.copyOfRange(block.bytes(), start, end + Words.PADDING);
        int quote = openingQuote(dialect.scannerOf(new Block(row, end - start, true)));
        return quote < 0
                ? null
                : new TextRows.Stop(
                        start + quote,
                        "a quote opens here and makes one value of what look like "
                                + Wording.count(1 + RowEnds.ANY_LINE_END.countLines(row, 0, end - start), "row")
                                + ". Set quote=\"none\" if quotes are ordinary text in this file, or quote='\"' if it is one value.",
                        false);
    }

    /** The offset of the quote that may have joined rows, or -1. */
    private int openingQuote(CsvScanner scanner) {
        List<List<String>> lines = new ArrayList<>(List.of(new ArrayList<>()));
        int opening = -1;
        int quotedDelimiters = 0;
        boolean hasDoubled = false;
        scanner.beginRow(0);
        do {
            int at = scanner.position;
            scanner.field();
            String field = new String(scanner.text, at, scanner.position - at, UTF_8);
            String[] parts =
                    field.isEmpty() || field.charAt(0) != dialect.quote().character()
                            ? new String[] {field}
                            : LINE_END.split(field, -1);
            hasDoubled |= parts.length > 1
                    && field.substring(1, field.length() - 1)
                            .contains(field.substring(0, 1).repeat(2));
            for (int part = 0; part < parts.length; part++) {
                if (part > 0) {
                    opening = opening < 0 ? at : opening;
                    lines.add(new ArrayList<>());
                }
                List<String> cells = parts.length == 1
                        ? List.of(field)
                        : List.of(parts[part].split(
                                Pattern.quote(dialect.delimiter().text()), -1));
                lines.get(lines.size() - 1).addAll(cells);
                quotedDelimiters += cells.size() - 1;
            }
        } while (scanner.nextField() && !scanner.padding);
        lines.removeIf(line -> HeaderSearch.namedWidth(line) == 0);
        return quotedDelimiters > 0 && areRows(lines, quotedDelimiters, hasDoubled) ? opening : -1;
    }

    private boolean areRows(List<List<String>> lines, int quotedDelimiters, boolean hasDoubled) {
        List<String> first = lines.get(0);
        List<List<String>> whole = lines.stream()
                .filter(line -> isWhole(line) && !contradicts(line, first))
                .toList();
        // A doubled quote is the mark of a writer that quotes its values, so it takes more to outweigh one.
        int enough = hasDoubled ? Math.max(3, lines.size()) : Math.max(2, lines.size() / 2 + 1);
        boolean hasCommas = dialect.delimiter().text().equals(",");
        // A table or a list within a value has whole lines in its middle, but those with its quotes are not.
        boolean hasWholeEnds = isWhole(first) && isWhole(lines.get(lines.size() - 1));
        if (whole.size() < enough || (hasCommas && !hasWholeEnds)) {
            return false;
        }
        return !hasCommas
                || quotedDelimiters >= MANY_COMMAS
                || IntStream.range(0, first.size())
                        .anyMatch(field ->
                                whole.stream().allMatch(line -> field < line.size() && isFigure(line.get(field))));
    }

    private boolean isWhole(List<String> line) {
        return line.size() >= Math.max(2, fewestFields)
                && (dialect.fields().greedy() >= 0 || HeaderSearch.namedWidth(line) <= types.size());
    }

    /** Whether a line has words where a number or a date belongs, or under the first line's number. */
    private boolean contradicts(List<String> line, List<String> first) {
        return IntStream.range(0, Math.min(line.size(), types.size()))
                .anyMatch(field -> (types.get(field).isNumber()
                                || types.get(field).isTemporal()
                                || (field == 0 && isFigure(first.get(0))))
                        && line.get(field).matches("(?i)(?!n/?a$|null$|nan$|\\\\N$)\\D*\\p{L}\\D*"));
    }

    private static boolean isFigure(String field) {
        return field.matches("[-+ ]*\\d[-\\d.:/ ]*");
    }
}
