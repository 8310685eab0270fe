package dev.tributary.engine;

import static java.util.Objects.requireNonNull;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Position;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.plan.FilePath;
import dev.tributary.problem.Problems;
import dev.tributary.spec.Expanded;
import dev.tributary.xml.XmlElement;
import dev.tributary.xml.XmlReader;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the files that a request names, and reads those that are packages. */
public final class PackageFinder {
    public static final String NAMESPACE = "urn:tributary:package:1";
    private static final String EXTENSION = ".xml";
    private static final String PROJECT_FILE = "project.xml";
    private static final List<String> ROOTS = List.of("package", "project");

    private final Request request;
    private final Predicate<String> isTask;
    private final Problems problems;
    private final XmlReader reader;
    private final Map<Path, Optional<XmlElement>> projects = new HashMap<>();
    private final Map<Path, Optional<XmlElement>> called = new HashMap<>();

    /**
     * A package that has been read.
     *
     * @param name the path within its folder, without ".xml"
     * @param named whether the request asked for it, rather than for its folder
     * @param project the root of the project.xml that applies, if one does
     */
    public record Found(
            Path file,
            Path folder,
            String name,
            boolean named,
            XmlElement root,
            @Nullable XmlElement project) {
        public Set<String> parameterNames() {
            return Stream.concat(Stream.of(root), Stream.ofNullable(project))
                    .flatMap(parent -> parent.children().stream())
                    .filter(child -> child.name().equals("parameter"))
                    .flatMap(parameter ->
                            Stream.ofNullable(parameter.attributes().get("name")))
                    .collect(Collectors.toCollection(TreeSet::new));
        }

        /** Whether a name that selects packages is that of this one itself. */
        boolean isCalled(String selector) {
            return ("/" + withoutExtension(root.position().file().replace('\\', '/'))).endsWith(asPath(selector));
        }

        private boolean isChosenBy(String selector) {
            return isCalled(selector) || ("/" + name).startsWith(asPath(selector) + "/");
        }

        private static String asPath(String selector) {
            return "/" + selector.replace('\\', '/').replaceFirst("(\\.xml|/)$", "");
        }
    }

    /** {@code isTask} knows the names that only a package would have as children. */
    PackageFinder(Request request, XmlReader reader, Predicate<String> isTask, Problems problems) {
        this.request = request;
        this.reader = reader;
        this.isTask = isTask;
        this.problems = problems;
    }

    /** In the order of the paths, and in name order within a folder. */
    public List<Found> findAll() {
        Map<Path, Found> found = new LinkedHashMap<>();
        for (Path given : request.paths.isEmpty() ? List.of(Path.of(Request.PACKAGE_FOLDER)) : request.paths) {
            Path path = request.baseDirectory.resolve(given).normalize();
            long errorsBefore = problems.errorCount();
            boolean isFolder = Files.isDirectory(path);
            Path folder = isFolder ? path : requireNonNull(path.getParent());
            boolean any = false;
            for (Path file : isFolder ? xmlFilesIn(path) : List.of(path)) {
                XmlElement root = isFolder && file.endsWith(PROJECT_FILE) ? null : read(file, "package", !isFolder);
                if (root != null) {
                    found.putIfAbsent(file, found(file, folder, !isFolder, root));
                    any = true;
                }
            }
            if (!any && problems.errorCount() == errorsBefore) {
                problems.error(
                        Position.of(shown(path)), "there is no package here. Add an XML file whose root is <package>.");
            }
        }
        return List.copyOf(found.values());
    }

    /** Those that the request chooses by the end of their paths, or by a folder; all if it names none. */
    public List<Found> select(List<Found> all) {
        List<String> known = all.stream().map(Found::name).toList();
        for (String name : request.selection) {
            if (!all.isEmpty() && all.stream().noneMatch(found -> found.isChosenBy(name))) {
                problems.error(null, "there is no package \"" + name + "\". " + Wording.suggest(name, known));
            }
        }
        return request.selection.isEmpty()
                ? all
                : all.stream()
                        .filter(found -> request.selection.stream().anyMatch(found::isChosenBy))
                        .toList();
    }

    /** Reads a file with the run's one reader, as {@link XmlReader#read} does. */
    public @Nullable XmlElement readRoot(Path file, String wantedRoot, Problems found) {
        return reader.read(file, shown(file), element -> element.name().equals(wantedRoot), found);
    }

    /** The package that another calls by its path from the caller's folder; null if it is wrong, which is reported. */
    synchronized @Nullable Found findCalled(String name, Found caller) {
        Path file = new FilePath(
                        Expanded.of(name.toLowerCase(Locale.ROOT).endsWith(EXTENSION) ? name : name + EXTENSION))
                .in(requireNonNull(caller.file.getParent()))
                .normalize();
        if (!Files.isRegularFile(file)) {
            List<String> others = xmlFilesIn(caller.file.getParent()).stream()
                    .map(other -> nameOf(caller.file.getParent().relativize(other)))
                    .toList();
            throw new Mistake("there is no package " + shown(file) + ". " + Wording.suggest(name, others));
        }
        XmlElement root = called.computeIfAbsent(file, unread -> Optional.ofNullable(read(file, "package", true)))
                .orElse(null);
        Path folder = file.startsWith(caller.folder) ? caller.folder : requireNonNull(file.getParent());
        return root == null ? null : found(file, folder, true, root);
    }

    private Found found(Path file, Path folder, boolean named, XmlElement root) {
        return new Found(file, folder, nameOf(folder.relativize(file)), named, root, projectOf(file, folder));
    }

    public List<Path> xmlFilesIn(Path folder) {
        try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(file ->
                            file.toString().toLowerCase(Locale.ROOT).endsWith(EXTENSION) && Files.isRegularFile(file))
                    .filter(file -> !file.getFileName().toString().startsWith("."))
                    .sorted(Comparator.comparing(file -> nameOf(folder.relativize(file))))
                    .toList();
        } catch (IOException | UncheckedIOException failure) {
            IOException cause =
                    (IOException) (failure instanceof IOException ? failure : requireNonNull(failure.getCause()));
            problems.error(
                    Position.of(shown(folder)),
                    RunFailure.cannot("list it", cause).reason());
            return List.of();
        }
    }

    /** The nearest project.xml, looking upwards as far as the folder that was given, or the base folder if that holds it. */
    public @Nullable XmlElement projectOf(Path file, Path folder) {
        Path top = folder.startsWith(request.baseDirectory.normalize()) ? request.baseDirectory.normalize() : folder;
        for (Path place = file.getParent(); place != null && place.startsWith(top); place = place.getParent()) {
            Path project = place.resolve(PROJECT_FILE);
            if (Files.isRegularFile(project)) {
                boolean isOurs = place.startsWith(folder);
                XmlElement root = projects.computeIfAbsent(
                                project, unread -> Optional.ofNullable(read(project, "project", isOurs)))
                        .orElse(null);
                if (root != null || isOurs) {
                    return root;
                }
            }
        }
        return null;
    }

    /** Null if the file is wrong, which is reported, or if it need not be ours and plainly is something else. */
    private @Nullable XmlElement read(Path file, String wantedRoot, boolean mustBeOurs) {
        XmlElement root = readRoot(file, wantedRoot, problems);
        if (root == null) {
            return null;
        }
        boolean ourNamespace = root.namespace().toLowerCase(Locale.ROOT).contains("tributary");
        if (!mustBeOurs && !ourNamespace && !looksOurs(root, wantedRoot)) {
            return null;
        }
        if (!root.name().equals(wantedRoot)) {
            problems.error(
                    root.position(),
                    root.name().equals("project")
                            ? "only project.xml has the root <project>, and it is not run. Name a package, or make this root <package>."
                            : "the root is <" + root.name() + ">. "
                                    + (isTask.test(root.name())
                                            ? "Put it inside <" + wantedRoot + ">."
                                            : "Did you mean <" + wantedRoot + ">?"));
            return null;
        }
        if (!root.namespace().isEmpty() && !root.namespace().equals(NAMESPACE)) {
            problems.error(
                    root.position(),
                    "this version reads xmlns=\"" + NAMESPACE + "\", not " + Wording.quoted(root.namespace())
                            + ". Correct it, or upgrade Tributary.");
            return null;
        }
        return root;
    }

    private boolean looksOurs(XmlElement root, String wantedRoot) {
        return (root.namespace().isEmpty() && root.name().equals(wantedRoot))
                || isTask.test(root.name())
                || root.children().stream().anyMatch(child -> isTask.test(child.name()))
                || (root.namespace().isEmpty()
                        && Wording.nearest(root.name(), ROOTS).isPresent()
                        && root.children().isEmpty());
    }

    public static String nameOf(Path relative) {
        return withoutExtension(relative.toString().replace(File.separatorChar, '/'));
    }

    public static String withoutExtension(String name) {
        int end = name.length() - EXTENSION.length();
        return name.regionMatches(true, end, EXTENSION, 0, EXTENSION.length()) ? name.substring(0, end) : name;
    }

    public String shown(Path file) {
        Path base = request.baseDirectory.normalize();
        return file.startsWith(base) && !file.equals(base)
                ? base.relativize(file).toString()
                : file.toString();
    }
}
