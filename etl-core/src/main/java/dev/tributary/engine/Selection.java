package dev.tributary.engine;

import dev.tributary.diagnostic.Problems;
import dev.tributary.diagnostic.Wording;
import dev.tributary.engine.PackageFinder.Found;
import java.util.List;

/** Chooses among packages by name: the end of a package's path, or a folder of them. */
final class Selection {
    private Selection() {}

    /** No names choose all. One that matches nothing is an error. */
    static List<Found> of(List<Found> all, List<String> names, Problems problems) {
        for (String name : names) {
            if (all.stream().noneMatch(found -> isCalled(found, name)) && !all.isEmpty()) {
                problems.error(
                        null,
                        "there is no package \"" + name + "\". "
                                + Wording.suggest(
                                        name, all.stream().map(Found::name).toList()));
            }
        }
        return all.stream()
                .filter(found -> names.isEmpty() || names.stream().anyMatch(name -> isCalled(found, name)))
                .toList();
    }

    /** Whether one of the names is that of the package itself. */
    static boolean names(Found found, List<String> names) {
        String path = "/"
                + PackageFinder.withoutExtension(found.root().position().file().replace('\\', '/'));
        return names.stream().anyMatch(name -> path.endsWith(plain(name)));
    }

    private static boolean isCalled(Found found, String name) {
        return names(found, List.of(name)) || ("/" + found.name()).startsWith(plain(name) + "/");
    }

    private static String plain(String name) {
        return "/" + name.replace('\\', '/').replaceFirst("(\\.xml|/)$", "");
    }
}
