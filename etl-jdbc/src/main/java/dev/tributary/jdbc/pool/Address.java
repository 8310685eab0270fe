package dev.tributary.jdbc.pool;

import static java.util.stream.Collectors.joining;

import dev.tributary.jdbc.dialect.JdbcDialect;
import dev.tributary.plan.BaseFolder;
import dev.tributary.plan.Credentials;
import dev.tributary.plan.FilePath;
import dev.tributary.spec.Expanded;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What makes two connections the same one, whatever their names.
 *
 * @param file what holds the database, if it is embedded
 * @param known false at validation if a variable in it has no value yet
 */
public record Address(String url, @Nullable Path file, Credentials credentials, boolean known) {
    /** Resolves the path of an embedded database. In a test, it leads into the scratch folder. */
    public static Address of(
            String url, JdbcDialect dialect, BaseFolder folder, Credentials credentials, boolean known) {
        JdbcDialect.FileUrl form = dialect.fileUrl();
        Matcher parts = form == null ? null : form.pattern().matcher(url);
        if (form == null || parts == null || !parts.matches()) {
            return new Address(dialect.normalize(url, "unnamed" + folder.path().hashCode()), null, credentials, known);
        }
        Path written = folder.resolve(FilePath.parse(Expanded.of(parts.group(2))));
        Path path = folder.resolve(folder.locate(written.toString()).real().path());
        Path file = Path.of(path + form.suffixThatTheDriverAdds());
        return new Address(parts.group(1) + path + parts.group(3), file, credentials, known);
    }

    /** Whether it is a file that connecting would create. */
    public boolean isYetToBeCreated() {
        return file != null && !Files.exists(file);
    }

    /** Whether another machine can reach the same database. */
    public boolean isOnAServer() {
        return file == null && !url.startsWith("jdbc:sqlite:") && toString().contains("//");
    }

    /** The URL with only the options that choose a server, a database or a schema. */
    public String identity() {
        // A value ends at the URL's own separator, or its closing brace, so no part of a password is taken for an
        // option.
        String option =
                url.matches("[^?;]*\\?.*") ? "[?&]([^=&]*+)=([^&]*+)" : ";([^=;]*+)=\\s*+(\\{(?:[^}]|}})*+}|[^;]*+)";
        return this
                + Pattern.compile(option)
                        .matcher(url)
                        .results()
                        .map(found ->
                                found.group(1).strip().toLowerCase(Locale.ROOT).replaceFirst("(name|number)$", "") + "="
                                        + found.group(2).strip())
                        .filter(named -> named.matches("(server|instance|port|database|db|(current)?schema)=.*"))
                        .sorted()
                        .map(named -> ";" + named)
                        .collect(joining());
    }

    /** Never the URL's options, which may hold a secret. */
    @Override
    public String toString() {
        return url.split("[?;]", 2)[0].replaceFirst("(//|thin:).*@", "$1");
    }
}
