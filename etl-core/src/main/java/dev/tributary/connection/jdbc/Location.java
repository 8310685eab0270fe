package dev.tributary.connection.jdbc;

import dev.tributary.plan.FilePath;
import dev.tributary.spec.Expanded;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A URL with its relative path resolved, and the file that holds the database if it is embedded. */
record Location(String url, @Nullable Path file) {
    /** Makes the path between {@code prefix} and {@code options} absolute. The driver adds {@code suffix} to it. */
    static Location ofFile(String prefix, String path, String suffix, String options, Path baseDirectory) {
        Path file = FilePath.identity(FilePath.parse(Expanded.of(path)).in(baseDirectory));
        return new Location(prefix + file + options, Path.of(file + suffix));
    }
}
