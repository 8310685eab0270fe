package dev.tributary.journal;

import dev.tributary.plan.BaseFolder;
import dev.tributary.runtime.Session;
import dev.tributary.state.StateStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * Where the journals of one environment are, a file for each unfinished run of a package.
 *
 * @param shown the path as a message has it
 * @param create makes the state folder round it
 * @param keys gives the key of a package's entry in a database
 */
public record JournalFolder(
        Path path,
        Path shown,
        Runnable create,
        BiFunction<String, String, StateStore.Key> keys,
        BaseFolder base,
        Session session) {
    private static final String SUFFIX = ".journal";

    Path fileOf(String packageName, String runId) {
        return path.resolve(runId + endingOf(packageName));
    }

    private static String endingOf(String packageName) {
        return "." + JournalLines.checksum(packageName) + SUFFIX;
    }

    static boolean isOf(Path file, String packageName) {
        return file.toString().endsWith(endingOf(packageName));
    }

    static String runOf(Path file) {
        return file.getFileName().toString().replaceFirst("\\..*", "");
    }

    String shown(Path file) {
        return shown.resolve(file.getFileName()).toString();
    }

    /** The oldest first. */
    List<Path> files() throws IOException {
        if (!Files.isDirectory(path)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(path)) {
            return files.filter(file -> file.toString().endsWith(SUFFIX))
                    .sorted()
                    .toList();
        }
    }

    /** Relative, if it is within the base folder. */
    String portable(String realPath) {
        String start = base.locate("").real().child("").path();
        return realPath.startsWith(start) ? realPath.substring(start.length()) : realPath;
    }

    String environment() {
        return keys.apply("", "").environment();
    }
}
