package dev.tributary.bench.verify;

import dev.tributary.bench.BenchmarkException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Compares what two runs wrote, and throws {@link BenchmarkException} if it differs. */
public final class Outputs {
    private Outputs() {}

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

    static List<Path> fileNames(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile)
                    .map(folder::relativize)
                    .sorted()
                    .toList();
        }
    }
}
