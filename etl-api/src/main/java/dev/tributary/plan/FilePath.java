package dev.tributary.plan;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import dev.tributary.spec.Expanded;
import java.io.File;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.function.Function;

/** The path of a file, as it was written. The {@link Binder} leads it to the file. */
public record FilePath(Expanded text) {
    public static FilePath parse(Expanded text) {
        if (text.text().isBlank()) {
            throw new Mistake("the path is empty. Name a file.");
        }
        return new FilePath(text);
    }

    /** One name for a local file however it is reached, whether or not it exists yet. */
    public static Path identity(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException absent) {
            Path folder = file.getParent();
            return folder == null
                    ? file
                    : identity(folder).resolve(file.getFileName()).normalize();
        }
    }

    /** False at validation if the path has a variable that has no value yet. */
    public boolean isKnown() {
        return text.isKnown();
    }

    /** Whether it ends in a slash. */
    public boolean isFolder() {
        return text.text().endsWith("/") || text.text().endsWith(File.separator);
    }

    public Path in(Path baseDirectory) {
        return leadingTo(baseDirectory::resolve);
    }

    <T> T leadingTo(Function<String, T> finder) {
        try {
            return finder.apply(text.text());
        } catch (InvalidPathException invalid) {
            throw new Mistake(explain(invalid));
        }
    }

    /** Java takes the encoding of file names from the locale, and cron gives it ASCII. */
    public static String explain(InvalidPathException invalid) {
        boolean isAscii = invalid.getInput().chars().allMatch(letter -> letter < 0x80);
        return Wording.quoted(invalid.getInput()) + " is not a path here: " + invalid.getReason()
                + (isAscii ? ". Correct it." : ". Correct it, or run under a UTF-8 locale, such as LC_ALL=C.UTF-8.");
    }

    @Override
    public String toString() {
        return text.text();
    }
}
