package dev.tributary.bench.verify;

import dev.tributary.bench.BenchmarkException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Ascending order by one integer column, with NULL first. */
public record KeyOrder(String column) {
    public void require(Path file) throws IOException {
        CsvRows.forEach(file, new Scan(file));
    }

    private final class Scan implements Consumer<List<@Nullable String>> {
        private final Path file;
        private long rowNumber;
        private int keyIndex;
        private @Nullable String previous;

        Scan(Path file) {
            this.file = file;
        }

        @Override
        public void accept(List<@Nullable String> row) {
            if (rowNumber == 0) {
                keyIndex = row.indexOf(column);
                if (keyIndex < 0) {
                    throw new BenchmarkException(file + " has no column " + column + ".");
                }
            } else {
                String key = row.get(keyIndex);
                if (previous != null && (key == null || Long.parseLong(previous) > Long.parseLong(key))) {
                    throw new BenchmarkException("%s is not in order of %s: row %d has %s after %s."
                            .formatted(file, column, rowNumber, key == null ? "NULL" : key, previous));
                }
                previous = key;
            }
            rowNumber++;
        }
    }
}
