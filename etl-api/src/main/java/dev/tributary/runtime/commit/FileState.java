package dev.tributary.runtime.commit;

import dev.tributary.diagnostic.RunFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Enough of a file to tell that it has changed.
 *
 * @param key stays with the file when it is renamed; null where the system has none
 */
public record FileState(@Nullable Object key, long size, FileTime modified) {
    static final FileState ABSENT = new FileState(null, -1, FileTime.fromMillis(0));

    /** A pipe or a device counts as absent, since it changes as it is read. */
    public static FileState of(Path file) {
        try {
            BasicFileAttributes state = Files.readAttributes(file, BasicFileAttributes.class);
            return state.isRegularFile()
                    ? new FileState(state.fileKey(), state.size(), state.lastModifiedTime())
                    : ABSENT;
        } catch (IOException absent) {
            return ABSENT;
        }
    }

    /**
     * Throws if the file has been written to since it was like this. One that has only been moved, deleted or replaced
     * by a rename is still whole for whoever had it open, unless more was read than it had.
     */
    public void requireSteady(Path file, String shown, long bytesRead) {
        FileState now = of(file);
        boolean isSameFile = !now.equals(ABSENT) && Objects.equals(key, now.key);
        if (!equals(ABSENT) && (isSameFile ? !equals(now) : bytesRead > size)) {
            throw RunFailure.other(
                    shown + " changed while it was read, so what was read may be a part or a mixture."
                            + " Run again once it is whole. What writes it should rename it into place; min-age on a foreach-file waits for one that does not.");
        }
    }
}
