package dev.tributary.runtime.commit;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The folders above an output. Those that are made for it stay only if it is committed. */
final class ParentFolders {
    private final Path output;
    /** The innermost first. */
    private final List<Path> created = new ArrayList<>();

    ParentFolders(Path output) {
        this.output = output;
    }

    void createMissing() throws IOException {
        List<Path> missing = new ArrayList<>();
        for (Path folder = output.getParent(); folder != null && !Files.exists(folder); folder = folder.getParent()) {
            missing.add(folder);
        }
        created.addAll(0, missing);
        if (!missing.isEmpty()) {
            Files.createDirectories(missing.get(0));
        }
    }

    /** Once the output is in place: forces its name to disk, and those of the new folders that lead to it. */
    void commit() {
        Disk.forceFolder(requireNonNull(output.getParent()));
        created.forEach(folder -> Disk.forceFolder(requireNonNull(folder.getParent())));
        created.clear();
    }

    void removeUncommitted() {
        for (Path folder : created) {
            try {
                Files.delete(folder);
            } catch (IOException inUse) {
                // A folder that something else has been put in stays.
            }
        }
    }
}
