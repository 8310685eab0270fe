package dev.tributary.engine;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.Wording;
import dev.tributary.problem.Problems;
import dev.tributary.xml.XmlElement;
import dev.tributary.xml.XmlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;

/** The parameters of the packages at or below a folder, of their projects and of what they call. It reads no more than it must. */
final class DeclaredNames {
    private final PackageFinder finder;
    private final Set<String> names = new TreeSet<>();
    private final Deque<Path> unread = new ArrayDeque<>();
    private final Set<Path> seen = new HashSet<>();
    private final Problems unreadable = new Problems();

    DeclaredNames(PackageFinder finder, Path folder) {
        this.finder = finder;
        unread.addAll(finder.projectFilesFrom(folder, folder));
        unread.addAll(finder.xmlFilesIn(folder, unreadable));
    }

    /** A file that cannot be read may declare the name, so then only a near miss counts. */
    boolean mayLack(String name) {
        while (!names.contains(name) && !unread.isEmpty()) {
            read(unread.remove());
        }
        return !names.contains(name)
                && (unreadable.errorCount() == 0 || Wording.nearest(name, names).isPresent());
    }

    Set<String> all() {
        return names;
    }

    private void read(Path file) {
        try {
            if (!seen.add(file) || Files.size(file) > XmlReader.LARGEST) {
                return;
            }
        } catch (IOException toldByValidation) {
            return;
        }
        String kind = file.endsWith(PackageFinder.PROJECT_FILE) ? "project" : "package";
        XmlElement root = finder.readRoot(file, kind, unreadable);
        if (root != null && root.name().equals(kind)) {
            names.addAll(PackageFinder.parameterNamesOf(root));
            addCalled(root, file);
        }
    }

    private void addCalled(XmlElement element, Path file) {
        String called = element.attributes().get("package");
        if (element.name().equals("run-package") && called != null) {
            try {
                unread.add(PackageFinder.calledFile(called, file));
            } catch (InvalidPathException | Mistake toldByValidation) {
                return;
            }
        }
        element.children().forEach(child -> addCalled(child, file));
    }
}
