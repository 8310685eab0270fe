package dev.tributary.storage;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A file on its way into a {@link Storage}. Nobody sees it at its target, and no wildcard matches it, before {@link
 * #commit}. It is written, perhaps paused, prepared, committed and closed, in that order and by one thread at a time.
 * After any of those steps the next may be to close it.
 */
public interface Upload extends AutoCloseable {
    /**
     * Before anything is written, offers to begin with the bytes of an earlier, paused upload for the same target, or with
     * those of the target itself if that is null. Returns how many of them it now has; the caller copies the rest.
     */
    default long reuse(@Nullable Upload earlier) throws IOException {
        return 0;
    }

    /** Says that it is a copy of this file: if it is new, it should be no more open to others. A move also keeps the time. */
    default void copyAttributes(StoredFile original, boolean withTime) {}

    void write(byte[] bytes, int from, int count) throws IOException;

    /** Ends the writing long before the commit, and returns a path at which the storage can read the bytes meanwhile. */
    String pause() throws IOException;

    /** Makes the bytes durable, and does all else that can fail, short of making them visible. */
    void prepare() throws IOException;

    /** Replaces the target in one step. */
    void commit() throws IOException;

    /** Removes whatever was not committed. Must not throw. */
    @Override
    void close();
}
