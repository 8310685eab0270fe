package dev.tributary.tools.init;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to start a package from.
 *
 * @param sources files or globs, {@code book.xlsx#Sheet}, {@code table:NAME} or {@code table:NAME@CONNECTION}
 * @param key the columns to join two sources on, written as a join's {@code on}
 * @param encoding that of the text files that are not UTF-8
 */
public record InitOptions(
        List<String> sources,
        Path folder,
        @Nullable String name,
        @Nullable String key,
        @Nullable String delimiter,
        @Nullable String encoding,
        Login login) {

    /** The database of the tables that name no connection. The password is in an environment variable or a server's entry. */
    public record Login(
            @Nullable String url,
            @Nullable String user,
            @Nullable String passwordVariable,
            @Nullable String server) {
        public static final Login NONE = new Login(null, null, null, null);
    }
}
