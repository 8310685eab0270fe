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
public record RowCheck(List<String> keys, List<String> ignored) implements OutputCheck {
    /** As the only key, it asks for the same rows in the same order. */
    public static final String EVERY_COLUMN = "*";

    public static final RowCheck SAME_ROWS = new RowCheck(List.of(), List.of());

    @Override
    public void verify(Path ours, Path peers) throws IOException {
        for (Path name : OutputChecks.requireSameNames(ours, peers, ".csv")) {
            compare(ours.resolve(name), peers.resolve(name));
        }
    }

    public void compare(Path actual, Path expected) throws IOException {
        if (Files.mismatch(actual, expected) < 0) {
            return;
        }
        List<OutputDigest> both = Stream.of(actual, expected)
                .parallel()
                .map(file -> OutputDigest.of(file, keys, ignored))
                .toList();
        OutputDigest found = both.get(0);
        OutputDigest wanted = both.get(1);
        if (!found.header().equals(wanted.header())) {
            throw new BenchmarkException(
                    "%s has the columns %s, but %s has %s.", actual, found.header(), expected, wanted.header());
        }
        if (found.rows() != wanted.rows()) {
            throw new BenchmarkException(
                    "%s has %d rows, but %s has %d.", actual, found.rows(), expected, wanted.rows());
        }
        if (found.values() != wanted.values()) {
            throw new BenchmarkException("%s has as many rows as %s, but other values.", actual, expected);
        }
        if (found.keySequence() != wanted.keySequence()) {
            throw new BenchmarkException("%s has the rows of %s, but in another order of %s.", actual, expected, keys);
        }
    }
}
