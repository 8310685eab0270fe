package dev.tributary.bench.verify;

import dev.tributary.bench.BenchmarkException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Both sides wrote the same CSV files, each with one header and the same rows, however they are quoted.
 *
 * @param keys the columns whose values must come in the same sequence; apart from that, rows may be in any order
 * @param ignored the columns that each side words in its own way
 */
public record RowCheck(List<String> keys, List<String> ignored) implements Check {
    /** As the only key, it asks for the same rows in the same order. */
    public static final String EVERY_COLUMN = "*";

    @Override
    public void verify(Path ours, Path peers) throws IOException {
        List<Path> names = csvFiles(peers);
        if (names.isEmpty() || !names.equals(csvFiles(ours))) {
            throw new BenchmarkException("%s holds %s, and %s holds %s.".formatted(ours, csvFiles(ours), peers, names));
        }
        for (Path name : names) {
            compare(ours.resolve(name), peers.resolve(name));
        }
    }

    public void compare(Path actual, Path expected) throws IOException {
        if (Files.mismatch(actual, expected) < 0) {
            return;
        }
        List<Fingerprint> both = Stream.of(actual, expected)
                .parallel()
                .map(file -> Fingerprint.of(file, keys, ignored))
                .toList();
        Fingerprint found = both.get(0);
        Fingerprint wanted = both.get(1);
        if (!found.header().equals(wanted.header())) {
            throw new BenchmarkException("%s has the columns %s, but %s has %s."
                    .formatted(actual, found.header(), expected, wanted.header()));
        }
        if (found.rows() != wanted.rows()) {
            throw new BenchmarkException(
                    "%s has %d rows, but %s has %d.".formatted(actual, found.rows(), expected, wanted.rows()));
        }
        if (found.values() != wanted.values()) {
            throw new BenchmarkException(actual + " has as many rows as " + expected + ", but other values.");
        }
        if (found.keySequence() != wanted.keySequence()) {
            throw new BenchmarkException(
                    actual + " has the rows of " + expected + ", but in another order of " + keys + ".");
        }
    }

    private static List<Path> csvFiles(Path folder) throws IOException {
        return Outputs.fileNames(folder).stream()
                .filter(name -> name.toString().endsWith(".csv"))
                .toList();
    }
}
