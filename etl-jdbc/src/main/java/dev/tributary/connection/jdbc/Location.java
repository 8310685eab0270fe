package dev.tributary.connection.jdbc;

import dev.tributary.plan.BaseFolder;
import dev.tributary.plan.FilePath;
import dev.tributary.spec.Expanded;
import java.io.File;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A URL with its relative path resolved, and the file that holds the database if it is embedded. */
record Location(String url, @Nullable Path file) {
    /** Makes the path between {@code prefix} and {@code options} absolute. The driver adds {@code suffix} to it. */
    static Location ofFile(String prefix, String path, String suffix, String options, Path baseDirectory) {
        Path file = FilePath.identity(FilePath.parse(Expanded.of(path)).in(baseDirectory));
        return new Location(prefix + file + options, Path.of(file + suffix));
    }

    /** The database that the folder has for this path. In a test, that is one in the scratch folder. */
    Location within(BaseFolder folder) {
        if (file == null) {
            return this;
        }
        Path place = folder.resolve(file.toString());
        return new Location(
                url.replaceFirst(Pattern.quote(upToName(file)), Matcher.quoteReplacement(upToName(place))), place);
    }

    private static String upToName(Path path) {
        return path.toString().substring(0, path.toString().lastIndexOf(File.separatorChar) + 1);
    }
}
