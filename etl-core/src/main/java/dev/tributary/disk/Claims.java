package dev.tributary.disk;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Rights that one run has at a time, and that the system takes back from a run that is killed. */
public final class Claims {
    private Claims() {}

    /** Waits for as long as another run has the name, and says so once. Nothing may be staged in its folder. */
    public static Closeable await(Path name, Runnable whenWaiting) throws IOException {
        return WriteLock.take(name, whenWaiting);
    }

    /** For a file that no other run knows yet. It clears away the claims of runs that were killed. */
    public static Closeable ofNew(Path file) throws IOException {
        TemporarySibling.sweep(requireNonNull(file.getParent()));
        return TemporarySibling.reserve(file)::close;
    }

    /** Makes an empty file that only this user can read. */
    public static Path createPrivate(Path file) throws IOException {
        return Files.createFile(file, Permissions.privateTo(file));
    }

    /** Null if a living run has claimed the file. Of two runs that ask at once, one gets it. */
    @SuppressWarnings("try")
    public static @Nullable Closeable ifFree(Path file) throws IOException {
        try (Closeable asking = WriteLock.take(file)) {
            TemporarySibling guard = TemporarySibling.reserve(file);
            boolean isFree = false;
            try {
                isFree = !guard.hasRival(file);
                return isFree ? guard::close : null;
            } finally {
                if (!isFree) {
                    guard.close();
                }
            }
        }
    }
}
