package dev.tributary.plan;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.runtime.commit.FileState;
import dev.tributary.spec.Expanded;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the files that a path names, which may have {@link Wildcards}. */
public final class Glob {
    private final Expanded pattern;
    private final Wildcards wildcards;
    private final BaseFolder baseDirectory;
    private final @Nullable String writer;

    /** A file, and its path as the glob matched it. */
    public record Match(Path file, String shown) {}

    /** @param writer what is going to write a file that it matches, so that the disk tells nothing yet */
    public Glob(FilePath path, BaseFolder baseDirectory, @Nullable String writer) {
        pattern = path.text();
        wildcards = new Wildcards(pattern);
        this.baseDirectory = baseDirectory;
        this.writer = writer;
    }

    /** For files that are no part of a package. Elements get theirs from {@link Binder#glob}. */
    public Glob(FilePath path, BaseFolder folder) {
        this(path, folder, null);
    }

    /** The files that a path might come to name, whatever its unknown variables hold. */
    public static List<Path> candidates(FilePath path, BaseFolder folder) {
        Expanded any = Expanded.of(path.toString().replaceAll("(\\$\\{[^}]*})+", "*"));
        try {
            return new Glob(new FilePath(any), folder, null)
                    .matches().stream().map(Match::file).toList();
        } catch (RunFailure unreadable) {
            return List.of();
        }
    }

    /** A glob for files to pass over, which are not read. */
    public Glob exclusion(String written) {
        return new Glob(new FilePath(Expanded.of(written)), baseDirectory, null);
    }

    /** In name order. A path without wildcards gives itself, whether or not the file exists. */
    public List<Match> matches() {
        if (!pattern.isKnown()) {
            throw RunFailure.other(Wording.list(pattern.unknown()) + " has no value yet.");
        }
        if (writer != null) {
            throw notWrittenYet(pattern, writer);
        }
        Set<String> found = new TreeSet<>();
        try {
            expand("", 0, found);
            return found.stream()
                    .map(shown -> new Match(baseDirectory.resolve(shown), shown))
                    .toList();
        } catch (IOException failure) {
            throw RunFailure.cannot("list the files of " + pattern, failure);
        } catch (InvalidPathException invalid) {
            throw RunFailure.other(FilePath.explain(invalid));
        }
    }

    /** Only the matches that are there, and have not been changed within {@code minAge}. */
    public List<Match> existing(@Nullable Duration minAge) {
        List<Match> matches = matches();
        if (matches.size() == 1 && Files.isDirectory(matches.get(0).file)) {
            throw RunFailure.other(pattern + " is a folder. End it with /* for the files in it.");
        }
        long latest = minAge == null ? Long.MAX_VALUE : System.currentTimeMillis() - minAge.toMillis();
        return matches.stream()
                .filter(match -> Files.isRegularFile(match.file)
                        && FileState.of(match.file).modified().toMillis() <= latest)
                .toList();
    }

    /** Whether the folder before the first wildcard is there. */
    public boolean hasItsFolder() {
        Path fixed = baseDirectory.resolve(fixedPart());
        Path folder = hasWildcards() ? fixed : fixed.getParent();
        return folder != null && Files.isDirectory(folder);
    }

    /** The whole pattern as a test of a file's name. */
    public Predicate<String> asNamePattern() {
        return wildcards.names(0, pattern.text().length());
    }

    /** The matches, for a source: it must match something. */
    public List<Match> atLeastOne() {
        List<Match> matches = matches();
        if (matches.isEmpty()) {
            throw RunFailure.data(null, "no file matches " + pattern + ". Check the path.");
        }
        return matches;
    }

    public static RunFailure notWrittenYet(Expanded path, String writer) {
        return RunFailure.other(
                path + " is not written until " + writer + " runs. Declare the columns to have them checked.");
    }

    public boolean hasWildcards() {
        return pattern.isKnown() && fixedPart().length() < pattern.text().length();
    }

    private String fixedPart() {
        return pattern.text().substring(0, wildcards.startOfWildName(0));
    }

    /** Whether it would match a file, given by its {@link FilePath#identity}, that need not exist. */
    public Predicate<Path> asTest() {
        try {
            return wildcards.below(
                    FilePath.identity(baseDirectory.resolve(fixedPart())),
                    fixedPart().length());
        } catch (InvalidPathException invalid) {
            throw new Mistake(FilePath.explain(invalid));
        }
    }

    @Override
    public String toString() {
        return pattern.text();
    }

    /** {@code prefix} has matched the pattern up to {@code from}. */
    private void expand(String prefix, int from, Set<String> found) throws IOException {
        String text = pattern.text();
        int start = wildcards.startOfWildName(from);
        if (start == text.length()) {
            String path = prefix + text.substring(from);
            if (from == 0 || isMeantForAFile(baseDirectory.resolve(path))) {
                found.add(path);
            }
            return;
        }
        Wildcards.Level level = wildcards.levelAt(start);
        String folder = prefix + text.substring(from, start);
        if (level.anyDepth()) {
            expand(folder, level.end() + 1, found);
        }
        for (String name : namesIn(baseDirectory.resolve(folder), level)) {
            if (!level.anyDepth()) {
                expand(folder + name, level.end(), found);
            } else if (Files.isDirectory(baseDirectory.resolve(folder + name), LinkOption.NOFOLLOW_LINKS)) {
                expand(folder + name + text.charAt(level.end()), start, found);
            }
        }
    }

    private static List<String> namesIn(Path folder, Wildcards.Level level) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }

        List<String> names = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                String name = entry.getFileName().toString();
                if (level.names().test(name) && (level.isLast() || Files.isDirectory(entry))) {
                    // Java would look for another file by that name, find none, and so pass this one over.
                    if (!entry.equals(folder.resolve(name))) {
                        throw new IOException(
                                "the name " + Wording.quoted(name) + " is not in this system's encoding. Rename it");
                    }
                    names.add(name);
                }
            }
        } catch (DirectoryIteratorException unreadable) {
            throw unreadable.getCause();
        }
        return names;
    }

    /** A link that leads nowhere counts, so that a source fails on it: its disk may only be missing. */
    private static boolean isMeantForAFile(Path path) {
        return Files.isRegularFile(path) || (Files.isSymbolicLink(path) && !Files.exists(path));
    }
}
