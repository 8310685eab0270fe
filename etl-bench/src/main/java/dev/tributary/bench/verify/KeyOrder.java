package dev.tributary.bench.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.bench.BenchmarkException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Ascending order by one column, with NULL first. */
public final class KeyOrder {
    private final String column;
    private final Comparator<String> values;

    private KeyOrder(String column, Comparator<String> values) {
        this.column = column;
        this.values = values;
    }

    public static KeyOrder ofIntegers(String column) {
        return new KeyOrder(column, Comparator.comparingLong(Long::parseLong));
    }

    /** By code point, which is the order of UTF-8 bytes but not that of {@link String#compareTo}. */
    public static KeyOrder ofText(String column) {
        return new KeyOrder(column, Comparator.comparing(text -> text.getBytes(UTF_8), Arrays::compareUnsigned));
    }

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
                if (previous != null && (key == null || values.compare(previous, key) > 0)) {
                    throw new BenchmarkException("%s is not in order of %s: row %d has %s after %s."
                            .formatted(file, column, rowNumber, key == null ? "NULL" : key, previous));
                }
                previous = key;
            }
            rowNumber++;
        }
    }
}
