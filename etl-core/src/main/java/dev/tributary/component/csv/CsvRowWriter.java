package dev.tributary.component.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.component.csv.spelling.CsvFormatter;
import dev.tributary.component.csv.spelling.CsvStyle;
import dev.tributary.component.text.RowEnds;
import dev.tributary.component.text.TextFile;
import dev.tributary.component.text.write.RowWriter;
import dev.tributary.data.Batch;
import dev.tributary.data.Column;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.text.Blanks;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The header and the rows of a delimited file. */
final class CsvRowWriter implements RowWriter {
    private final CsvDestination options;
    private final Schema schema;
    private final CsvStyle style;
    private final List<String> alwaysQuoted;
    private final CsvFormatter formatter;

    CsvRowWriter(CsvDestination options, Schema schema) {
        this.options = options;
        this.schema = schema;
        style = new CsvStyle(
                options.delimiter(),
                options.rowDelimiter(),
                options.quote(),
                options.escape(),
                options.verbatim(),
                options.escapeFormulas());
        alwaysQuoted = options.alwaysQuote() == null
                ? List.of()
                : options.alwaysQuote().resolve(schema).schema().names();
        formatter = new CsvFormatter(style, schema, alwaysQuoted);
    }

    @Override
    public Text write(Batch rows, IntFunction<byte[]> room) {
        return formatter.write(rows, room);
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
        Schema asText = new Schema(schema.names().stream()
                .map(name -> new Column(name, Type.STRING))
                .toList());
        Text header = new CsvFormatter(style, asText, alwaysQuoted).write(new Batch(1, names), byte[]::new);
        return preamble + new String(header.bytes(), 0, header.length(), UTF_8);
    }

    @Override
    public String rowEnd() {
        return options.rowDelimiter().text();
    }

    @Override
    public void checkHeader(TextFile existing) {
        RowEnds ends = rowEnd().isBlank() ? RowEnds.ANY_LINE_END : RowEnds.of(options.rowDelimiter());
        CsvDialect dialect = new CsvDialect(options.delimiter(), ends, options.quoting());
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
