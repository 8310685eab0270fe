package dev.tributary.component.csv;

import dev.tributary.component.csv.CsvScanner.Trouble;
import dev.tributary.component.csv.spelling.CsvLines;
import dev.tributary.component.csv.spelling.CsvStyle;
import dev.tributary.component.source.ColumnReader;
import dev.tributary.component.text.Block;
import dev.tributary.component.text.RepeatedHeader;
import dev.tributary.component.text.RowEnds;
import dev.tributary.component.text.TextLayout;
import dev.tributary.component.text.TextRows;
import dev.tributary.data.Batch;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.text.Blanks;
import dev.tributary.data.text.DotDoubt;
import dev.tributary.diagnostic.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Splits the rows of one delimited file, and judges whether each has the right fields. */
final class CsvLayout implements TextLayout {
    private static final int UNUSED = -1;

    private final CsvDialect dialect;
    private final int[] fieldOfColumn;
    private final List<CsvLines.Field> columns;
    private final int[] slotOfField;
    private final int[] slotOfColumn;
    private final int fewestFields;
    private final boolean keepsEmptyRows;

    private final RepeatedHeader header;
    private final StrayQuotes strays;
    private final @Nullable Backslashes watched;

    private final CsvStyle style;
    private final List<CsvLines.Field> lineFields;

    /** A row must have {@code fewestFields}, and nothing in any field past {@code mostFields}. Backslashes are {@code watched} while it is not known what they are. */
    CsvLayout(
            CsvDialect dialect,
            int[] fieldOfColumn,
            List<CsvLines.Field> columns,
            int fewestFields,
            int mostFields,
            boolean keepsEmptyRows,
            RepeatedHeader header,
            @Nullable Backslashes watched) {
        this.watched = watched;
        this.header = header;
        this.dialect = dialect;
        this.fieldOfColumn = fieldOfColumn;
        this.fewestFields = fewestFields;
        this.keepsEmptyRows = keepsEmptyRows;

        slotOfField = new int[mostFields];
        Arrays.fill(slotOfField, UNUSED);
        int[] used = Arrays.stream(fieldOfColumn).distinct().toArray();
        for (int slot = 0; slot < used.length; slot++) {
            slotOfField[used[slot]] = slot;
        }
        slotOfColumn =
                Arrays.stream(fieldOfColumn).map(field -> slotOfField[field]).toArray();

        style = CsvStyle.usual(dialect.delimiter(), dialect.quote());
        lineFields = new ArrayList<>(Collections.nCopies(mostFields, new CsvLines.Field(Type.STRING)));
        for (int column = 0; column < fieldOfColumn.length; column++) {
            lineFields.set(fieldOfColumn[column], columns.get(column));
        }
        this.columns = columns;
        strays = new StrayQuotes(
                dialect,
                dialect.fields().paddedTo() < 0 ? fewestFields : 1,
                lineFields.stream().map(CsvLines.Field::type).toList());
    }

    @Override
    public void split(Block block, TextRows rows) {
        CsvScanner scanner = dialect.scannerOf(block);
        PlainRows plain = PlainRows.suits(dialect)
                ? new PlainRows(dialect, slotOfField, header, strays, block, scanner, rows)
                : null;
        boolean hadOddRows = false;
        int start = plain == null ? 0 : plain.split(0);
        while (start < block.length() && !rows.isFull()) {
            hadOddRows = true;
            int before = rows.size();
            int next = splitRow(scanner, block, start, rows);
            if (rows.size() > before) {
                rows.respellAll();
            }
            start = plain == null ? next : plain.split(next);
        }
        rows.useBytes(scanner.text);
        int escape = watched != null && (hadOddRows || (plain != null && plain.hadOddRows()))
                ? watched.findInALine(block)
                : -1;
        if (escape >= 0) {
            rows.stopBefore(new TextRows.Stop(escape, Backslashes.ADVICE, false));
        }
    }

    @Override
    public Batch withText(Batch values, Vector lines, BitSet respelled) {
        if (respelled.cardinality() == values.width() || !dialect.quote().exists() || style.clashesWithValues()) {
            return values;
        }
        int[] fields = new int[values.width()];
        for (int column = 0; column < fields.length; column++) {
            int field = fieldOfColumn[column];
            boolean isAsWritten =
                    !respelled.get(column) && lineFields.get(field).equals(columns.get(column));
            fields[column] = isAsWritten ? field : -1;
        }
        return values.alsoIn(new CsvLines(style, lineFields, lines), fields);
    }

    /** Returns the start of the next row, or the block's end if this one stops the splitting. */
    private int splitRow(CsvScanner scanner, Block block, int start, TextRows rows) {
        if (scanner instanceof EscapedScanner escaped && escaped.endsTheData(block, start, rows)) {
            return block.length();
        }
        scanner.beginRow(start);
        int fields = 0;
        long anyValue = 0;
        boolean hasSurplus = false;
        do {
            long span = scanner.field();
            anyValue |= span;
            if (fields >= slotOfField.length) {
                hasSurplus |= Vector.lengthOf(Blanks.strip(scanner.text, span)) > 0;
            } else if (slotOfField[fields] != UNUSED) {
                rows.set(slotOfField[fields], span);
            }
            fields++;
        } while (scanner.nextField());
        int end = scanner.position;
        int next = end + dialect.rowEnds().lengthAt(block.bytes(), end, block.length());
        int lines = scanner.isOneLine() ? 1 : dialect.rowEnds().countLines(block.bytes(), start, next);
        if ((next > end || block.isLast()) && header.isAt(block.bytes(), start, end)) {
            header.addTo(rows, end, next, lines);
            return next;
        }

        boolean isCutOff = next == end && !block.isLast();
        TextRows.Stop stop = scanner.quotedLineEnd && scanner.trouble == Trouble.NONE && !isCutOff
                ? strays.find(block, start, end)
                : stopAt(scanner, start, isCutOff);
        if (stop != null) {
            rows.stop(stop);
            return block.length();
        }
        // A row of NULLs that an export has spelled out is a row like any other.
        boolean isBlank = (anyValue == 0 && !dialect.quoting().hasEscapes())
                || (fields < fewestFields && isSpace(block.bytes(), start, end));
        if (isBlank) {
            rows.addEmpty(keepsEmptyRows, end, next, lines);
        } else {
            rows.add(malformation(scanner, fields, hasSurplus), end, next, lines);
        }
        return next;
    }

    private static TextRows.@Nullable Stop stopAt(CsvScanner scanner, int start, boolean isCutOff) {
        int at = scanner.troubleAt;
        return switch (scanner.trouble) {
            case OPEN_QUOTE, STRAY_QUOTE ->
                new TextRows.Stop(
                        at,
                        (isCutOff && scanner.trouble == Trouble.OPEN_QUOTE
                                        ? "the quote here may be a stray one. Remove it"
                                        : "a quote opens here and is never closed at the end of a field. Close it")
                                + ", or set quote=\"none\" if quotes are ordinary text in this file.",
                        scanner.trouble == Trouble.OPEN_QUOTE);
            case UNDECLARED_QUOTE ->
                new TextRows.Stop(
                        at,
                        "this field begins with a quote. Set quote='\"' if the file was written with ENCLOSED BY, or quote=\"none\" if it was not.",
                        false);
            default -> isCutOff ? TextRows.Stop.cutOff(start) : null;
        };
    }

    private @Nullable String malformation(CsvScanner scanner, int fields, boolean hasSurplus) {
        if (scanner.trouble == Trouble.BAD_ESCAPE) {
            return "an escape gives bytes that are not valid "
                    + dialect.quoting().encoding().name();
        }
        if (scanner.trouble == Trouble.TEXT_AFTER_QUOTE) {
            return "a field goes on after its closing quote; " + scanner.causeOfTextAfterQuote();
        }
        if (fields >= fewestFields && !hasSurplus) {
            return null;
        }
        int expected = hasSurplus ? slotOfField.length : fewestFields;
        return "the row has " + Wording.count(fields, "field") + " where "
                + expected + (expected == 1 ? " is" : " are") + " expected, with " + dialect.delimiter()
                + " between them";
    }

    /** Control characters count, since printed reports have form feeds. */
    private static boolean isSpace(byte[] text, int from, int to) {
        return IntStream.range(from, to).allMatch(at -> (text[at] & 0xFF) <= ' ');
    }

    @Override
    public int offsetOf(Block block, int rowStart, int column) {
        // On a copy, since the block's spare bytes hold values by now.
        CsvScanner scanner = dialect.scannerOf(new Block(block.bytes().clone(), block.length(), true));
        scanner.beginRow(rowStart);
        for (int field = 0; field < fieldOfColumn[column]; field++) {
            scanner.field();
            scanner.nextField();
        }
        return scanner.position;
    }

    @Override
    public RowEnds rowEnds() {
        return dialect.rowEnds();
    }

    @Override
    public int[] slotOfEachColumn() {
        return slotOfColumn;
    }

    @Override
    public ColumnReader.Quoting quoting() {
        return (bytes, start) ->
                start > 0 && bytes[start - 1] == dialect.quote().character();
    }

    @Override
    public DotDoubt dotDoubt() {
        if (dialect.quoting().hasEscapes()) {
            return DotDoubt.NONE;
        }
        // Spreadsheets part fields with semicolons in just those countries whose numbers have a decimal comma.
        return switch (dialect.delimiter().text()) {
            case ";" -> DotDoubt.ALL;
            case "," -> DotDoubt.INTEGERS;
            default -> DotDoubt.FEWER_PLACES;
        };
    }
}
