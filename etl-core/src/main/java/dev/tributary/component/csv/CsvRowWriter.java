package dev.tributary.component.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.component.text.RowEnds;
import dev.tributary.component.text.RowWriter;
import dev.tributary.component.text.TextFile;
import dev.tributary.data.Batch;
import dev.tributary.data.Column;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.Words;
import dev.tributary.data.text.Blanks;
import dev.tributary.data.text.TextFormatter;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lays out rows as delimited text. NULL is an empty field. */
final class CsvRowWriter implements RowWriter {
    private final CsvDestination options;
    private final Schema schema;
    private final TextFormatter[] formatters;
    /** For the columns whose values may need quotes, which go through text. */
    private final @Nullable CsvQuoter[] quoters;

    private final byte[] delimiter;
    private final byte[] rowEnd;

    CsvRowWriter(CsvDestination options, Schema schema) {
        this.options = options;
        this.schema = schema;
        delimiter = options.delimiter().utf8();
        rowEnd = options.rowDelimiter().utf8();
        formatters = schema.types().stream().map(TextFormatter::of).toArray(TextFormatter[]::new);
        quoters = new CsvQuoter[schema.size()];
        boolean clashesWithValues = (options.delimiter().text()
                        + options.rowDelimiter().text()
                        + (char) options.quote().character())
                .chars()
                .anyMatch(
                        letter -> letter < 0x80 && (Character.isLetterOrDigit(letter) || "+-.: ".indexOf(letter) >= 0));
        List<String> alwaysQuoted = options.alwaysQuote() == null
                ? List.of()
                : options.alwaysQuote().resolve(schema).schema().names();
        for (int column = 0; column < quoters.length; column++) {
            String name = schema.column(column).name();
            boolean always = alwaysQuoted.contains(name);
            boolean isText = schema.type(column).isText();
            if (isText || clashesWithValues || always) {
                quoters[column] = new CsvQuoter(options, name, isText && options.escapeFormulas(), always);
            }
        }
    }

    @Override
    public int mostBytes(Batch rows) {
        long room = Words.PADDING + (long) rows.size() * (rowEnd.length + (long) rows.width() * delimiter.length);
        for (int column = 0; column < formatters.length; column++) {
            long plain = formatters[column].mostBytes(rows.column(column));
            room += quoters[column] == null ? plain : CsvQuoter.mostBytes(plain, rows.size());
        }
        return Math.toIntExact(room);
    }

    @Override
    public int write(Batch rows, byte[] out) {
        Vector[] values = new Vector[formatters.length];
        for (int column = 0; column < values.length; column++) {
            values[column] =
                    quoters[column] == null ? rows.column(column) : formatters[column].format(rows.column(column));
        }
        int at = 0;
        for (int row = 0; row < rows.size(); row++) {
            at = writeRow(values, row, out, at);
        }
        return at;
    }

    private int writeRow(Vector[] values, int row, byte[] out, int start) {
        int at = start;
        for (int column = 0; column < values.length; column++) {
            CsvQuoter quoter = quoters[column];
            if (!values[column].isNull(row)) {
                at = quoter != null
                        ? quoter.write(values[column], row, out, at)
                        : formatters[column].write(values[column], row, out, at);
            } else if (quoter != null) {
                at = quoter.writeNull(out, at);
            }
            at = put(column + 1 < values.length ? delimiter : rowEnd, out, at);
        }
        return at;
    }

    private static int put(byte[] separator, byte[] out, int at) {
        out[at] = separator[0];
        if (separator.length > 1) {
            System.arraycopy(separator, 0, out, at, separator.length);
        }
        return at + separator.length;
    }

    @Override
    public String header() {
        String preamble = Objects.requireNonNullElse(options.preamble(), "");
        if (!options.header()) {
            return preamble;
        }
        Vector[] names = new Vector[schema.size()];
        for (int column = 0; column < names.length; column++) {
            VectorBuilder name = new VectorBuilder(1);
            name.appendString(schema.column(column).name());
            names[column] = name.build();
        }
        Batch row = new Batch(1, names);
        CsvRowWriter asText = new CsvRowWriter(
                options,
                new Schema(schema.names().stream()
                        .map(name -> new Column(name, Type.STRING))
                        .toList()));
        byte[] out = new byte[asText.mostBytes(row)];
        return preamble + new String(out, 0, asText.write(row, out), UTF_8);
    }

    @Override
    public String rowEnd() {
        return options.rowDelimiter().text();
    }

    @Override
    public void checkHeader(TextFile existing) {
        RowEnds ends = rowEnd().isBlank() ? RowEnds.ANY_LINE_END : RowEnds.of(options.rowDelimiter());
        CsvDialect dialect = new CsvDialect(options.delimiter(), ends, options.quote(), false);
        CsvRow first = CsvRow.read(dialect, existing.head(ends), 0);
        List<String> found = first == null ? List.of() : first.cells();
        boolean same = found.size() == schema.size()
                && (!options.header()
                        || IntStream.range(0, found.size())
                                .allMatch(column -> isNameOf(column, Blanks.strip(found.get(column)))));
        if (!same) {
            throw RunFailure.data(
                    new Position(existing.shown(), 1, 1),
                    "rows with the columns " + Wording.list(schema.names())
                            + " cannot be appended under the " + (options.header() ? "header " : "row ")
                            + Wording.quoted(String.join(options.delimiter().text(), found))
                            + ". Choose the same columns in the same order, or another file.");
        }
    }

    private boolean isNameOf(int column, String cell) {
        String name = Blanks.strip(schema.column(column).name());
        return name.equalsIgnoreCase(cell) || (options.escapeFormulas() && ("'" + name).equalsIgnoreCase(cell));
    }
}
