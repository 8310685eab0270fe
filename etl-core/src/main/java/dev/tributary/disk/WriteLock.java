package dev.tributary.disk;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.runtime.TaskThread;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The right to change one file, which runs have one at a time. It is a lock on a hidden file beside it, which the
 * system takes back from a run that is killed.
 */
final class WriteLock implements Closeable {
    static final String SUFFIX = ".lock";

    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final long LOOK_EVERY_MILLIS = 10;

    private final Path path;
    private @Nullable FileChannel channel;

    private WriteLock(Path path) {
        this.path = path;
    }

    /** Waits for the runs that are ahead. The file's folder must exist. */
    static WriteLock take(Path target) throws IOException {
        return take(target, null);
    }

    /** With {@code whenWaiting}, which it calls once at most, it waits for as long as it takes. */
    static WriteLock take(Path target, @Nullable Runnable whenWaiting) throws IOException {
        WriteLock lock = new WriteLock(target.resolveSibling(TemporarySibling.stem(target) + SUFFIX));
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        try {
            for (boolean isFirst = true; !lock.tryTake(); isFirst = false) {
                if (isFirst && whenWaiting != null) {
                    whenWaiting.run();
                }
                if (System.nanoTime() - deadline > 0 && (whenWaiting == null || lock.channel == null)) {
                    throw new IOException("another run is writing it. Run again when that has ended"
                            + (lock.channel == null ? ", or remove another user's " + lock.path.getFileName() : ""));
                }
                Thread.sleep(LOOK_EVERY_MILLIS);
            }
            return lock;
        } catch (InterruptedException interrupt) {
            lock.letGo();
            Thread.currentThread().interrupt();
            throw RunFailure.cancelled();
        } catch (IOException failure) {
            lock.letGo();
            TaskThread.shield(() -> sweep(lock.path));
            throw failure;
        }
    }

    /** Removes the lock file unless a run has it. */
    static void sweep(Path lockFile) {
        WriteLock lock = new WriteLock(lockFile);
        try {
            if (lock.tryTake()) {
                lock.close();
            }
        } catch (IOException notOurs) {
            // It is in nobody's way.
        } finally {
            lock.letGo();
        }
    }

    /** The channel stays open between tries, since closing it would drop a lock that this process has on the file. */
    private boolean tryTake() throws IOException {
        if (channel == null) {
            try {
                channel = FileChannel.open(
                        path,
                        Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS),
                        Permissions.privateTo(path));
            } catch (AccessDeniedException denied) {
                if (Files.isWritable(Objects.requireNonNull(path.getParent()))) {
                    return false;
                }
                throw denied;
            }
        }
        try {
            if (TemporarySibling.lock(channel) == null) {
                return false;
            }
        } catch (ClosedChannelException cancelled) {
            throw cancelled;
        } catch (IOException noLocks) {
            // Some network file systems have none. A commit still refuses a file that has changed.
            return true;
        }
        if (channel.size() == 0 && Files.exists(path)) {
            return true;
        }
        letGo();
        return tryTake();
    }

    @Override
    public void close() {
        FileChannel held = channel;
        if (held != null) {
            TaskThread.shield(() -> retire(held));
            letGo();
        }
    }

    /** Those that wait have the file open, and see by its length that it has lost its name. */
    private void retire(FileChannel held) {
        try {
            OpenFiles.delete(path);
            held.write(ByteBuffer.allocate(1));
        } catch (IOException stuck) {
            // Whoever comes next uses the file, or finds that it has gone.
        }
    }

    private void letGo() {
        IOUtils.closeQuietly(channel);
        channel = null;
    }
}
