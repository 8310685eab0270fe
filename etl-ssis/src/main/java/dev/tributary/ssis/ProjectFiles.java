package dev.tributary.ssis;

import static dev.tributary.ssis.dtsx.Unconvertible.refuseIf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tributary.ssis.dtsx.Dts;
import dev.tributary.ssis.dtsx.Unconvertible;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.io.input.BoundedInputStream;

/**
 * The files of one project: a folder or an .ispac archive.
 *
 * @param folder where its packages go, below the target
 * @param packages each package's name without .dtsx
 * @param shared its Project.params and .conmgr files
 */
record ProjectFiles(Path folder, Map<String, Source> packages, List<Source> shared) {
    private static final int LARGEST = 256 << 20;
    private static final int LARGEST_ARCHIVE = 1 << 30;

    /** {@code entry} is empty unless the file is an archive. */
    record Source(Path file, String entry) {
        Dts read() throws IOException {
            try (ZipFile archive = entry.isEmpty() ? null : new ZipFile(file.toFile());
                    InputStream in = archive == null
                            ? Files.newInputStream(file)
                            : archive.getInputStream(archive.getEntry(entry))) {
                long size = archive == null
                        ? Files.size(file)
                        : archive.getEntry(entry).getSize();
                refuseIf(size > LARGEST, "it is larger than the limit of 256 MB. Check that it is a package.");
                // An archive may inflate to more than it says.
                return Dts.parse(BoundedInputStream.builder()
                        .setInputStream(in)
                        .setMaxCount(size)
                        .get());
            }
        }

        String name() {
            String name = entry.isEmpty()
                    ? file.getFileName().toString()
                    : URLDecoder.decode(entry.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
            return name.replaceFirst("(?s).*[\\\\/]", "");
        }

        boolean is(String pattern) {
            return name().toLowerCase(Locale.ROOT).matches(pattern);
        }

        @Override
        public String toString() {
            return file + (entry.isEmpty() ? "" : "/" + name());
        }
    }

    /** Several projects keep the folders that they have below their common one. */
    static List<ProjectFiles> find(List<Path> paths) throws IOException {
        Map<Path, List<Source>> projects = new TreeMap<>();
        for (Path path : paths) {
            Set<Path> found = filesIn(path.toAbsolutePath().normalize());
            String lack = Files.exists(path) ? " has no .dtsx or .ispac file." : " does not exist.";
            refuseIf(found.isEmpty(), path + lack + " Name a package, an archive or their folder.");
            for (Path file : found) {
                Source source = new Source(file, "");
                Path project = source.is(".*\\.ispac") ? file : requireNonNull(file.getParent());
                if (!projects.containsKey(project)) {
                    projects.put(project, project.equals(file) ? entriesOf(file) : sharedIn(project));
                }
                requireNonNull(projects.get(project)).add(source);
            }
        }
        Path common = projects.keySet().iterator().next();
        for (Path project : projects.keySet()) {
            while (common != null && !project.startsWith(common)) {
                common = common.getParent();
            }
        }
        Path top = common;
        List<ProjectFiles> all = new ArrayList<>();
        projects.forEach((path, sources) ->
                all.add(of(top == null ? path.subpath(0, path.getNameCount()) : top.relativize(path), sources)));
        return all;
    }

    private static ProjectFiles of(Path folder, List<Source> sources) {
        Map<String, Source> packages = new TreeMap<>();
        List<Source> shared = new ArrayList<>();
        for (Source source : sources) {
            if (source.is(".*\\.conmgr|project\\.params")) {
                shared.add(source);
            } else if (source.is("(?s).+\\.dtsx")) {
                // On Windows, a name such as D:x would lead out of the target.
                refuseIf(
                        !source.entry().isEmpty() && source.is("(?s).*[\\p{Cntrl}:*?\"<>|].*"),
                        source.file()
                                + " has a package whose name no file can have. Rename it, and build the project again.");
                Source other = packages.put(source.name().replaceFirst("(?i)\\.dtsx$", ""), source);
                refuseIf(
                        other != null && !other.equals(source),
                        source + " is the name of two packages. Rename one of them.");
            }
        }
        shared.sort(Comparator.comparing(Source::name));
        return new ProjectFiles(folder, packages, shared);
    }

    /** Visual Studio keeps copies in bin and obj. */
    private static Set<Path> filesIn(Path path) throws IOException {
        if (!Files.exists(path)) {
            return Set.of();
        }
        Path top = path.toRealPath();
        try (Stream<Path> files = Files.walk(top)) {
            return files.filter(file -> Files.isRegularFile(file) && new Source(file, "").is("[^.].*\\.(dtsx|ispac)"))
                    .filter(file -> !top.relativize(file).toString().matches("(?i)(.*[\\\\/])?(bin|obj)[\\\\/].*"))
                    .collect(Collectors.toCollection(TreeSet::new));
        } catch (UncheckedIOException unreadable) {
            throw unreadable.getCause();
        }
    }

    private static List<Source> sharedIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> new Source(file, ""))
                    .filter(source -> !source.is(".*\\.dtsx"))
                    .collect(Collectors.toCollection(ArrayList::new));
        }
    }

    private static List<Source> entriesOf(Path file) throws IOException {
        try (ZipFile archive = new ZipFile(file.toFile())) {
            refuseIf(
                    archive.stream().mapToDouble(ZipEntry::getSize).sum() > LARGEST_ARCHIVE,
                    file + " inflates to more than the limit of 1 GB. Import its .dtsx files instead.");
            return archive.stream()
                    .map(entry -> new Source(file, entry.getName()))
                    .collect(Collectors.toCollection(ArrayList::new));
        } catch (ZipException damaged) {
            throw new Unconvertible(file + " is not a whole .ispac archive. Build the project again.");
        }
    }
}
