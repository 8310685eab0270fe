package dev.tributary.runtime.commit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/**
 * A private place for a file that a library must open by its name. It is in a folder of its own, beside a {@link
 * TemporarySibling} whose lock tells a later run whether to sweep both up.
 */
public final class ScratchFile implements AutoCloseable {
    private static final String NAME = "working-copy";

    private final TemporarySibling guard;

    /** The file itself does not exist yet. */
    public ScratchFile(Path folder, Staging staging) throws IOException {
        staging.sweep(Files.isDirectory(folder) ? folder : Files.createDirectories(folder));
        guard = TemporarySibling.create(folder.resolve(NAME));
        try {
            Files.createDirectory(folderOf(guard.path()), Permissions.privateFolder(folder));
        } catch (IOException failure) {
            guard.delete();
            throw failure;
        }
    }

    public Path path() {
        return folderOf(guard.path()).resolve(NAME);
    }

    /** Removes the one that goes with a sibling, if there is one. */
    static void removeBeside(Path sibling) {
        Path folder = folderOf(sibling);
        if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
            folder.resolve(NAME).toFile().delete();
            folder.toFile().delete();
        }
    }

    private static Path folderOf(Path sibling) {
        return sibling.resolveSibling(sibling.getFileName() + ".d");
    }

    @Override
    public void close() {
        removeBeside(guard.path());
        guard.delete();
    }
}
