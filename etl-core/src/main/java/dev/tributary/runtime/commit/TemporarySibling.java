package dev.tributary.runtime.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.CRC32C;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A hidden, private file beside a target. Its owner keeps it locked, so one that nobody has locked was left by a run
 * that was killed, and is swept up.
 */
final class TemporarySibling {
    private static final String PREFIX = ".etl-";
    private static final String SUFFIX = ".tmp";
    /** With its start, since in containers every run may have the same process id. */
    private static final String PROCESS = "-" + ProcessHandle.current().pid() + "-"
            + ProcessHandle.current()
                    .info()
                    .startInstant()
                    .orElse(Instant.EPOCH)
                    .toEpochMilli() + "-";

    private final Path path;
    private FileChannel channel;
    private @Nullable FileLock lock;

    private TemporarySibling(Path path, FileChannel channel, @Nullable FileLock lock) {
        this.path = path;
        this.channel = channel;
        this.lock = lock;
    }

    static TemporarySibling create(Path target) throws IOException {
        while (true) {
            Path path = nameFor(target);
            FileChannel channel = FileChannel.open(
                    path, Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE), Permissions.privateTo(path));
            try {
                // Another run may have swept it up in the moment before it was locked.
                FileLock lock = lock(channel);
                if (lock != null && Files.exists(path)) {
                    return new TemporarySibling(path, channel, lock);
                }
            } catch (IOException noLocks) {
                // Some network file systems have no locks. Then no other run can lock it to sweep it, either.
                return new TemporarySibling(path, channel, null);
            }
            channel.close();
        }
    }

    static Path nameFor(Path target) {
        String random = Long.toHexString(ThreadLocalRandom.current().nextLong());
        return target.resolveSibling(stem(target) + PROCESS + random + SUFFIX);
    }

    /** Removes what killed runs have left in a folder. */
    static void sweep(Path folder) {
        List<Path> locks = new ArrayList<>();
        Set<String> living = new HashSet<>();
        try (DirectoryStream<Path> all = Files.newDirectoryStream(
                folder, file -> file.getFileName().toString().startsWith(PREFIX))) {
            for (Path file : all) {
                String name = file.getFileName().toString();
                // Opening and closing a file of this process would drop the lock that it has on it.
                if (name.endsWith(SUFFIX) && (name.contains(PROCESS) || !removeIfLeft(file))) {
                    living.add(name.replaceFirst("(?<=-\\p{XDigit}{8})-.*", FileTurn.SUFFIX));
                } else if (name.endsWith(FileTurn.SUFFIX)) {
                    locks.add(file);
                }
            }
        } catch (IOException | DirectoryIteratorException unlisted) {
            // A drop folder may let us write and not look.
        }
        locks.stream()
                .filter(lock -> !living.contains(lock.getFileName().toString()))
                .forEach(FileTurn::sweep);
    }

    /** Puts another file under this one's name and lock, unless another run is just sweeping that up. */
    boolean replaceWith(Path other) throws IOException {
        FileChannel spent = FileChannel.open(other, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
        try {
            FileLock taken = lock(spent);
            if (taken == null) {
                return false;
            }
            Files.move(other, path, StandardCopyOption.ATOMIC_MOVE);
            FileChannel opened = spent;
            spent = channel;
            channel = opened;
            lock = taken;
            return true;
        } finally {
            IOUtils.closeQuietly(spent);
        }
    }

    Path path() {
        return path;
    }

    FileChannel channel() {
        return channel;
    }

    /** Reading the file by its path has dropped the lock. */
    void lockAgain() {
        try {
            if (lock != null && lock.isValid()) {
                lock.release();
                lock = lock(channel);
            }
        } catch (IOException lost) {
            // If another run sweeps it up, the commit fails before anything has changed.
        }
    }

    /** Takes back what was added. An interrupt while adding has closed the channel. */
    void cutTo(long length) {
        try {
            if (!channel.isOpen()) {
                channel = FileChannel.open(path, StandardOpenOption.WRITE);
                lock = lock == null ? null : lock(channel);
            }
            channel.truncate(length);
        } catch (IOException stuck) {
            // The commit finds the wrong length, and fails before anything has changed.
        }
    }

    void delete() {
        // Closing may report a write that failed, and the file must go all the same.
        IOUtils.closeQuietly(channel);
        try {
            Files.deleteIfExists(path);
        } catch (IOException stuck) {
            // It is unlocked now, so the next run sweeps it up; the first failure matters more.
        }
    }

    private static boolean removeIfLeft(Path file) {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS)) {
            if (lock(channel) == null) {
                return false;
            }
            ScratchFile.removeBeside(file);
            Files.delete(file);
            return true;
        } catch (IOException goneOrNotOurs) {
            return true;
        }
    }

    static @Nullable FileLock lock(FileChannel channel) throws IOException {
        try {
            // A byte far past the data, since on Windows a lock also bars reading.
            return channel.tryLock(Long.MAX_VALUE - 1, 1, false);
        } catch (OverlappingFileLockException heldHere) {
            return null;
        }
    }

    /** A hash, so that a long name still fits and a pattern such as *.csv* cannot match. */
    static String stem(Path target) {
        CRC32C hash = new CRC32C();
        hash.update(target.getFileName().toString().getBytes(UTF_8));
        return PREFIX + HexFormat.of().toHexDigits((int) hash.getValue());
    }
}
