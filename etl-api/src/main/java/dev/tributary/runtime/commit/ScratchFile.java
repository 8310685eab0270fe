package dev.tributary.runtime.commit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A private place for a file that a library must open by its name. It is in a folder of its own. */
public final class ScratchFile implements AutoCloseable {
    private static final String NAME = "working-copy";

    private final TemporarySibling place;

    /** The file itself does not exist yet. */
    public ScratchFile(Path folder, Staging staging) throws IOException {
        staging.sweep(Files.isDirectory(folder) ? folder : Files.createDirectories(folder));
        place = TemporarySibling.reserve(folder.resolve(NAME));
        try {
            Files.createDirectory(place.path(), Permissions.privateFolder(folder));
            if (Disk.isWindows(folder)) {
                WindowsPermissions.makePrivate(place.path());
            }
        } catch (IOException failure) {
            place.delete();
            throw failure;
        }
    }

    public Path path() {
        return place.path().resolve(NAME);
    }

    @Override
    public void close() {
        place.delete();
    }
}
