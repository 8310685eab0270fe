package dev.tributary.tools.init;

import dev.tributary.diagnostic.Mistake;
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

    /** Throws a {@link Mistake} unless they fit together. */
    void check() {
        if (sources.isEmpty() || sources.stream().anyMatch(String::isBlank)) {
            throw new Mistake("a source is missing. Name a file, or a table as table:NAME.");
        }
        if (sources.stream().anyMatch(source -> source.startsWith("jdbc:"))) {
            throw new Mistake(
                    "a URL is not a source. Name the table as table:NAME, and give the URL as --url (-Detl.url in Maven).");
        }
        if (key != null && sources.size() != 2) {
            throw new Mistake("a key joins two sources, not " + sources.size() + ". Name two, or leave the key out.");
        }
        boolean hasTables = sources.stream().map(SourceSurvey::parse).anyMatch(SourceSurvey::isTable);
        if (!login.equals(Login.NONE) && (login.url == null || !hasTables)) {
            throw new Mistake("a login needs a URL and a source written as table:NAME. Give both, or leave it out.");
        }
    }

    /** The database of the tables that name no connection. The password is in an environment variable or a server's entry. */
    public record Login(
            @Nullable String url,
            @Nullable String user,
            @Nullable String passwordVariable,
            @Nullable String server) {
        public static final Login NONE = new Login(null, null, null, null);
    }
}
