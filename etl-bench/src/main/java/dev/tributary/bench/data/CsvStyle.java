package dev.tributary.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;

/** How a CSV file is spelt. Each has a header and LF line ends, and an unquoted empty field is NULL. */
public enum CsvStyle {
    PLAIN(',', false, UTF_8),
    QUOTED(',', true, UTF_8),
    SEMICOLONS(';', false, UTF_8),
    WINDOWS_1252(',', false, Charset.forName("windows-1252"));

    private final char separator;
    private final boolean quotesAll;
    private final Charset charset;

    CsvStyle(char separator, boolean quotesAll, Charset charset) {
        this.separator = separator;
        this.quotesAll = quotesAll;
        this.charset = charset;
    }

    public char separator() {
        return separator;
    }

    public Charset charset() {
        return charset;
    }

    public CsvWriter writer(Path file) throws IOException {
        QuoteStrategy quoting = quotesAll ? QuoteStrategies.NON_EMPTY : QuoteStrategies.REQUIRED;
        return CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .fieldSeparator(separator)
                .quoteStrategy(quoting)
                .build(file, charset);
    }
}
