package dev.tributary.engine;

import static java.util.Objects.requireNonNull;

import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.engine.PackageFinder.Found;
import dev.tributary.engine.properties.EnvProperty;
import dev.tributary.engine.properties.PropertiesFile;
import dev.tributary.problem.Problems;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files of the environment that a request names. A package has those of its folder and of the folders above, so its
 * values are the same whether it is named or runs with its folder.
 */
final class EnvFiles {
    private static final String FOLDER = "env";
    private static final String EXTENSION = ".properties";

    private final Request request;
    private final PackageFinder finder;
    private final Problems problems;
    /** By the folder that holds {@value #FOLDER}. */
    private final Map<Path, Map<String, EnvProperty>> read = new HashMap<>();

    private boolean isUsable = true;

    EnvFiles(Request request, PackageFinder finder, Problems problems) {
        this.request = request;
        this.finder = finder;
        this.problems = problems;
        String wrong = faultOfName(request.env);
        if (wrong != null) {
            isUsable = false;
            problems.error(null, wrong);
        }
    }

    /** A name is also that of a file and of a folder, which must lead nowhere else. */
    static @Nullable String faultOfName(@Nullable String name) {
        return name == null || name.matches("[\\p{L}\\p{N}][\\p{L}\\p{N}_.-]{0,63}")
                ? null
                : Wording.quoted(name) + " cannot be an environment's name. Give one such as prod, for " + FOLDER
                        + "/prod" + EXTENSION + ", of letters, digits, _ . and -.";
    }

    /** False if values are missing that were meant to be there, so that a default might stand in for one. */
    boolean isUsable() {
        return isUsable;
    }

    /** A misspelt environment would otherwise run with the defaults, and with no state. */
    void require(Path start, Path given) {
        String name = request.env;
        if (name == null || !isUsable) {
            return;
        }
        valuesIn(start, given);
        Set<String> known = namesFrom(start, given);
        if (isUsable && !known.contains(name)) {
            isUsable = false;
            problems.error(
                    null,
                    "there is no " + finder.shown(fileIn(given, name)) + ". "
                            + (known.isEmpty()
                                    ? "Create it, with a line name=value for each parameter."
                                    : Wording.suggest(name, known)));
        }
    }

    void warnIfUnused(Found found) {
        Set<String> known = request.env == null ? namesFrom(folderOf(found), found.folder()) : Set.of();
        if (!known.isEmpty()) {
            problems.warning(
                    null,
                    "no environment is named, so this run has neither the values nor the state of "
                            + Wording.list(known) + ". Name one with --env, or in Maven with -Detl.env.");
        }
    }

    Map<String, EnvProperty> valuesFor(Found found) {
        return valuesIn(folderOf(found), found.folder());
    }

    /** Null unless it is an environment's file. */
    static @Nullable Path folderServedBy(Path file) {
        Path folder = file.getParent();
        return folder != null && folder.endsWith(FOLDER) && file.toString().endsWith(EXTENSION)
                ? folder.getParent()
                : null;
    }

    private static Path folderOf(Found found) {
        return requireNonNull(found.file().getParent());
    }

    /** Of two files that set a name, the nearer wins. {@code given} is the package folder of the request. */
    synchronized Map<String, EnvProperty> valuesIn(Path start, Path given) {
        String name = request.env;
        if (name == null) {
            return Map.of();
        }
        Map<String, EnvProperty> values = new LinkedHashMap<>();
        for (Path folder : foldersFrom(start, given)) {
            read.computeIfAbsent(folder, unread -> read(folder, name)).forEach(values::putIfAbsent);
        }
        return values;
    }

    private Map<String, EnvProperty> read(Path folder, String name) {
        List<String> names = namesIn(folder);
        // Whether these are one file depends on the system, and they would have two states.
        List<String> alike = names.stream()
                .filter(other -> other.equalsIgnoreCase(name) && !other.equals(name))
                .toList();
        if (!alike.isEmpty() && isUsable) {
            isUsable = false;
            problems.error(
                    Position.of(finder.shown(fileIn(folder, alike.get(0)))),
                    "its name differs from " + Wording.quoted(name)
                            + " only in letter case. Give an environment one spelling everywhere.");
        }
        if (!names.contains(name)) {
            return Map.of();
        }
        long errors = problems.errorCount();
        Path file = fileIn(folder, name);
        Map<String, EnvProperty> values = PropertiesFile.read(file, finder.shown(file), problems);
        isUsable &= problems.errorCount() == errors;
        refuseUnknown(values, folder);
        return values;
    }

    /** A misspelt name would silently leave the default in force. The file also serves packages that are not run today. */
    private void refuseUnknown(Map<String, EnvProperty> values, Path folder) {
        DeclaredNames declared = new DeclaredNames(finder, folder);
        values.forEach((name, property) -> {
            if (declared.mayLack(name)) {
                // A line of a wrapped key, with its padding, reads like a name without a value.
                boolean mayBeSecret = property.value().matches("=?")
                        && Wording.nearest(name, declared.all()).isEmpty();
                problems.error(
                        property.position(),
                        "no package has a parameter " + (mayBeSecret ? "of this name" : Wording.quoted(name)) + ". "
                                + Wording.suggest(name, declared.all()));
            }
        });
    }

    /** Upwards as for project.xml, but not beyond the usual package folder. */
    private List<Path> foldersFrom(Path start, Path given) {
        Path usual = request.baseDirectory.resolve(Request.PACKAGE_FOLDER).normalize();
        Path top = given.startsWith(usual) ? usual : finder.topAbove(given);
        List<Path> folders = new ArrayList<>();
        for (Path folder = start; folder != null && folder.startsWith(top); folder = folder.getParent()) {
            folders.add(folder);
        }
        return folders;
    }

    private Set<String> namesFrom(Path start, Path given) {
        Set<String> names = new TreeSet<>();
        for (Path folder : foldersFrom(start, given)) {
            names.addAll(namesIn(folder));
        }
        return names;
    }

    private List<String> namesIn(Path folder) {
        if (!Files.isDirectory(folder.resolve(FOLDER))) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder.resolve(FOLDER))) {
            return files.map(file -> file.getFileName().toString())
                    .filter(file -> file.endsWith(EXTENSION) && !file.startsWith("."))
                    .map(file -> file.substring(0, file.length() - EXTENSION.length()))
                    .toList();
        } catch (IOException failure) {
            if (request.env != null) {
                isUsable = false;
                problems.error(
                        Position.of(finder.shown(folder.resolve(FOLDER))),
                        RunFailure.cannot("list it", failure).reason());
            }
            return List.of();
        }
    }

    private static Path fileIn(Path folder, String name) {
        return folder.resolve(FOLDER).resolve(name + EXTENSION);
    }
}
