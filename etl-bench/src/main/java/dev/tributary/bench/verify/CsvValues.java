package dev.tributary.bench.verify;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.tributary.bench.BenchmarkException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a CSV file as values, however they were quoted. An unquoted empty field is NULL, and {@code ""} is not. */
public final class CsvValues {
    private CsvValues() {}

    /** Passes on each row, the header first. */
    public static void forEach(Path file, Consumer<List<@Nullable String>> action) throws IOException {
        forEach(file, new Fields(), action);
    }

    static <T> void forEach(Path file, AbstractBaseCsvCallbackHandler<T> handler, Consumer<T> action)
            throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new BenchmarkException("%s was not written.", file);
        }
        try (CsvReader<T> reader = CsvReader.builder().skipEmptyLines(false).build(handler, file)) {
            reader.forEach(action);
        } catch (CsvParseException failure) {
            throw new BenchmarkException("%s is not well-formed CSV: %s", file, failure.getMessage());
        }
    }

    private static final class Fields extends AbstractBaseCsvCallbackHandler<List<@Nullable String>> {
        private List<@Nullable String> row = new ArrayList<>();

        @Override
        protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
            row.add(length == 0 && !quoted ? null : new String(buffer, offset, length));
        }

        @Override
        protected List<@Nullable String> buildRecord() {
            List<@Nullable String> complete = row;
            row = new ArrayList<>(complete.size());
            return complete;
        }
    }
}
