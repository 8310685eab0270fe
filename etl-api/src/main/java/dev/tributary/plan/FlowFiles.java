package dev.tributary.plan;

import dev.tributary.diagnostic.Mistake;
import dev.tributary.spec.XmlElement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The files that one data flow reads and writes. */
final class FlowFiles {
    private final Map<Path, XmlElement> claimed = new HashMap<>();
    private final Map<Binder, FilePath> outputs = new LinkedHashMap<>();
    private final Map<Binder, Object> contents = new HashMap<>();
    private final List<Search> searches = new ArrayList<>();

    private record Search(Glob glob, Binder source) {}

    /** Returns the element that had claimed it before. */
    @Nullable
    XmlElement claim(Path identity, XmlElement writer) {
        return claimed.putIfAbsent(identity, writer);
    }

    void writes(Binder destination, FilePath path) {
        if (path.isFolder()) {
            destination.error("the path " + path + " names a folder. Add the name of the file.");
        } else {
            outputs.put(destination, path);
        }
    }

    void describe(Binder destination, Object content) {
        contents.put(destination, content);
    }

    void reads(Binder source, Glob glob) {
        if (glob.hasWildcards()) {
            searches.add(new Search(glob, source));
        }
    }

    /** Once every component has had its turn, so that their order does not matter. */
    void finish() {
        outputs.forEach((destination, path) -> {
            try {
                if (path.isKnown()) {
                    searches.forEach(search -> refuseIfMatched(search, destination, path));
                }
                if (!destination.isRunning()) {
                    PlannedFiles.of(destination).add(path, contents.get(destination), destination);
                }
            } catch (Mistake notAPath) {
                // The destination reports that when it is bound.
            }
        });
    }

    private static void refuseIfMatched(Search search, Binder destination, FilePath path) {
        if (search.glob
                .asTest()
                .test(FilePath.identity(destination.environment().folder().resolve(path)))) {
            search.source.error(
                    search.glob + " matches " + path + ", which the " + destination.label() + " on line "
                            + destination.position().line()
                            + " writes, so a later run would read this one's output. Write it to another folder, or narrow the wildcard.");
        }
    }
}
