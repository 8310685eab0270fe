package dev.tributary.storage;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What is at a path. The statuses of a file are equal for as long as it does not change.
 *
 * @param size of a file, and otherwise 0
 * @param key stays with a file that is renamed, and differs for one that takes its place; null where the storage has none
 */
public record FileStatus(
        Kind kind, long size, Instant modified, @Nullable Object key) {
    public static final FileStatus ABSENT = of(Kind.ABSENT);

    /** A link to a file counts as a file. */
    public enum Kind {
        ABSENT,
        FILE,
        FOLDER,
        LINKED_FOLDER,
        BROKEN_LINK,
        /** Or a pipe. It can be read once, and has no size. */
        DEVICE
    }

    /** For anything but a file. */
    public static FileStatus of(Kind kind) {
        return new FileStatus(kind, 0, Instant.EPOCH, null);
    }

    public boolean exists() {
        return kind != Kind.ABSENT && kind != Kind.BROKEN_LINK;
    }

    public boolean isFile() {
        return kind == Kind.FILE;
    }

    public boolean isFolder() {
        return kind == Kind.FOLDER || kind == Kind.LINKED_FOLDER;
    }
}
