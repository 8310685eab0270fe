package dev.tributary.docs;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** Finds the manual's pages, and the sources that they speak of. */
final class Manual {
    static final Path ROOT = Path.of("..");

    private Manual() {}

    /** The README, CONTRIBUTING.md and the pages under docs/. */
    static List<Path> pages() throws IOException {
        Stream<Path> top = Stream.of("README.md", "CONTRIBUTING.md").map(ROOT::resolve);
        return Stream.concat(top, files(ROOT.resolve("docs"), "md").stream()).toList();
    }

    /** The Java files of every module, with their tests. */
    static List<Path> sources() throws IOException {
        try (Stream<Path> modules = Files.list(ROOT)) {
            return modules.map(module -> module.resolve("src"))
                    .filter(Files::isDirectory)
                    .flatMap(folder -> files(folder, "java").stream())
                    .toList();
        }
    }

    static List<Path> files(Path folder, String extension) {
        return FileUtils.listFiles(folder.toFile(), new String[] {extension}, true).stream()
                .map(File::toPath)
                .sorted()
                .toList();
    }
}
