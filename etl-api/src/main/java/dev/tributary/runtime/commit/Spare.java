package dev.tributary.runtime.commit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * An earlier version of a file that a run appends to again and again, kept under a hidden name. The next version is
 * made by bringing it up to date, so the two change places and each row is written twice rather than once a pass. It
 * is not locked: if another run sweeps it up, the file is only copied once more.
 */
record Spare(Path path, FileState state) {
    /** Null where the system has no hard links, or cannot count them. */
    static @Nullable Spare of(Path target) {
        if (!target.getFileSystem().supportedFileAttributeViews().contains("unix")) {
            return null;
        }
        try {
            return new Spare(Files.createLink(TemporarySibling.nameFor(target), target), FileState.of(target));
        } catch (IOException noLinks) {
            return null;
        }
    }

    /** Has it take the place of an empty sibling, and returns its length: zero if it could not be used. */
    long become(TemporarySibling sibling) {
        try {
            // A backup may have given it another name, under which it must not change.
            if (state.equals(FileState.of(path))
                    && Files.getAttribute(path, "unix:nlink").equals(1)) {
                Permissions.makePrivate(path);
                sibling.closeFile();
                OpenFiles.rename(path, sibling.path());
                return state.size();
            }
        } catch (IOException swept) {
            // The caller copies the whole file.
        }
        delete();
        return 0;
    }

    void delete() {
        path.toFile().delete();
    }
}
