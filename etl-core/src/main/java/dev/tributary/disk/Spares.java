package dev.tributary.disk;

import static dev.tributary.disk.LocalStorage.statusOf;

import dev.tributary.storage.FileStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Earlier versions of the files that a run appends to again and again, kept under hidden names. The next version is made
 * by bringing the spare up to date, so the two change places and each row is written twice rather than once a pass. A
 * spare is not locked: if another run sweeps it up, the file is only copied once more.
 */
final class Spares {
    /** A file below this size is copied in no time. */
    private static final long WORTH_A_SPARE = 1 << 20;

    /** Each file as this run's last append left it. */
    private final Map<Path, FileStatus> appended = new ConcurrentHashMap<>();

    private final Map<Path, Spare> spares = new ConcurrentHashMap<>();

    private record Spare(Path path, FileStatus status) {}

    /** Has the target's spare take the place of an empty sibling, and returns its length: zero if there is none to use. */
    long moveInto(TemporarySibling sibling, Path target) {
        Spare spare = spares.remove(target);
        try {
            // A backup may have given it another name, under which it must not change.
            if (spare != null
                    && isAsWeLeftIt(target)
                    && spare.status.equals(statusOf(spare.path))
                    && Files.getAttribute(spare.path, "unix:nlink").equals(1)) {
                Permissions.makePrivate(spare.path);
                sibling.closeFile();
                OpenFiles.rename(spare.path, sibling.path());
                return spare.status.size();
            }
        } catch (IOException swept) {
            // The caller copies the whole file.
        }
        delete(spare);
        return 0;
    }

    /** Puts a longer version of a file in its place, and keeps the one that it replaces if this run made that. */
    void putInPlace(Path staged, Path target) throws IOException {
        Spare spare = isAsWeLeftIt(target) ? linkTo(target) : null;
        delete(spare == null ? spares.remove(target) : spares.put(target, spare));
        appended.remove(target);
        FileStatus status = statusOf(staged);
        OpenFiles.putInPlace(staged, target);
        if (status.size() >= WORTH_A_SPARE) {
            appended.put(target, status);
        }
    }

    private boolean isAsWeLeftIt(Path target) {
        return statusOf(target).equals(appended.get(target));
    }

    /** Null where the system has no hard links, or cannot count them. */
    private static @Nullable Spare linkTo(Path target) {
        try {
            return target.getFileSystem().supportedFileAttributeViews().contains("unix")
                    ? new Spare(Files.createLink(TemporarySibling.nameFor(target), target), statusOf(target))
                    : null;
        } catch (IOException noLinks) {
            return null;
        }
    }

    private static void delete(@Nullable Spare spare) {
        if (spare != null) {
            spare.path.toFile().delete();
        }
    }

    void close() {
        spares.values().forEach(Spares::delete);
    }
}
