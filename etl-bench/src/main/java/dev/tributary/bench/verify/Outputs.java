package dev.tributary.bench.verify;

import dev.tributary.bench.BenchmarkException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares what two runs wrote, and throws {@link BenchmarkException} if it differs. */
public final class Outputs {
    private Outputs() {}

    /** Two CSV files have one header and the same rows, in any order and with any quoting. */
    public static void requireSameRows(Path actual, Path expected) throws IOException {
        if (Files.isRegularFile(actual) && Files.isRegularFile(expected) && Files.mismatch(actual, expected) < 0) {
            return;
        }
        Content found = Content.of(actual);
        Content wanted = Content.of(expected);
        if (!found.header.equals(wanted.header)) {
            throw new BenchmarkException(
                    "%s has the columns %s, but %s has %s.".formatted(actual, found.header, expected, wanted.header));
        }
        if (found.rows.rowCount() != wanted.rows.rowCount()) {
            throw new BenchmarkException("%s has %d rows, but %s has %d."
                    .formatted(actual, found.rows.rowCount(), expected, wanted.rows.rowCount()));
        }
        if (!found.rows.matches(wanted.rows)) {
            throw new BenchmarkException(actual + " has as many rows as " + expected + ", but other values.");
        }
    }

    /** Two folders have the same files, byte for byte. */
    public static void requireSameBytes(Path actual, Path expected) throws IOException {
        List<Path> names = fileNames(expected);
        if (!fileNames(actual).equals(names)) {
            throw new BenchmarkException(
                    "%s holds %s, but %s holds %s.".formatted(actual, fileNames(actual), expected, names));
        }
        for (Path name : names) {
            long offset = Files.mismatch(actual.resolve(name), expected.resolve(name));
            if (offset >= 0) {
                throw new BenchmarkException("%s differs from %s at byte %d."
                        .formatted(actual.resolve(name), expected.resolve(name), offset));
            }
        }
    }

    private static List<Path> fileNames(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile)
                    .map(folder::relativize)
                    .sorted()
                    .toList();
        }
    }

    private record Content(List<@Nullable String> header, Fingerprint rows) {
        static Content of(Path file) throws IOException {
            Content content = new Content(new ArrayList<>(), new Fingerprint());
            CsvRows.forEach(file, row -> {
                if (content.header.isEmpty()) {
                    content.header.addAll(row);
                } else {
                    content.rows.add(row);
                }
            });
            return content;
        }
    }
}
