package dev.tributary.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file, or a folder of them, that a workload reads.
 *
 * @param csv what it holds, if it is CSV
 */
public record DataFile(
        String name, Generator generator, @Nullable Csv csv) {
    /** Writes the whole file. One scale always gives the same content. */
    public interface Generator {
        void write(Path file, Scale scale) throws IOException;
    }

    /** Rows with a header and LF line ends, in which an unquoted empty field is NULL. */
    public record Csv(GeneratedRows rows, char separator, QuoteStrategy quoting, Charset charset) {
        Csv(GeneratedRows rows) {
            this(rows, ',', QuoteStrategies.REQUIRED, UTF_8);
        }

        void write(Path file, Stream<List<@Nullable String>> records) throws IOException {
            try (CsvWriter writer = CsvWriter.builder()
                    .lineDelimiter(LineDelimiter.LF)
                    .fieldSeparator(separator)
                    .quoteStrategy(quoting)
                    .build(file, charset)) {
                writer.writeRecord(rows.names());
                records.forEach(writer::writeRecord);
            }
        }
    }

    DataFile(String name, GeneratedRows rows) {
        this(name, new Csv(rows));
    }

    DataFile(String name, Csv csv) {
        this(name, (file, scale) -> csv.write(file, csv.rows().rows(scale)), csv);
    }
}
