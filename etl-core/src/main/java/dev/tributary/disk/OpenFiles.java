package dev.tributary.disk;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.apache.commons.io.function.IORunnable;

/**
 * Windows will not replace, rename or delete a file while a program has it open. A virus scanner or an indexer lets go
 * within moments, and is waited for. Excel does not.
 */
final class OpenFiles {
    private static final Duration BRIEFLY = Duration.ofSeconds(5);
    /** A large new file takes long to scan, and a database may have committed. */
    private static final Duration LONG = Duration.ofMinutes(1);

    private static final long LOOK_EVERY_MILLIS = 50;

    private OpenFiles() {}

    /** Finds out, without changing it, whether a file could be replaced or deleted. It need not exist. */
    static void requireFree(Path file) throws IOException {
        if (isWindows(file) && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            requireWritable(file);
            patiently(file, BRIEFLY, () -> FileChannel.open(file, alone()).close());
        }
    }

    /** Renames in one step, over any file that is there. */
    static void rename(Path from, Path to) throws IOException {
        patiently(from, BRIEFLY, () -> Files.move(from, to, StandardCopyOption.ATOMIC_MOVE));
    }

    /** The same, as the last step of work that would be lost. */
    static void putInPlace(Path from, Path to) throws IOException {
        patiently(from, LONG, () -> Files.move(from, to, StandardCopyOption.ATOMIC_MOVE));
    }

    /** It need not exist. */
    static void delete(Path file) throws IOException {
        requireWritable(file);
        patiently(file, BRIEFLY, () -> Files.deleteIfExists(file));
    }

    static void requireWritable(Path file) throws IOException {
        if (isWindows(file)
                && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                && Files.getAttribute(file, "dos:readonly").equals(true)) {
            throw new IOException("it is read-only. Clear that in its properties, or with attrib -r");
        }
    }

    /** An open that fails if anything else has the file open. Naming their class is a warning that cannot be turned off. */
    private static Set<OpenOption> alone() {
        Set<OpenOption> options = new HashSet<>(Set.of(StandardOpenOption.WRITE));
        try {
            for (Object option :
                    Class.forName("com.sun.nio.file.ExtendedOpenOption").getEnumConstants()) {
                if (option.toString().startsWith("NOSHARE")) {
                    options.add((OpenOption) option);
                }
            }
            return options;
        } catch (ClassNotFoundException notOpenJdk) {
            throw new IllegalStateException(notOpenJdk);
        }
    }

    /** Java has no class for a sharing violation, and Windows calls an open target a denial of access. */
    private static void patiently(Path file, Duration patience, IORunnable step) throws IOException {
        long deadline = System.nanoTime() + patience.toNanos();
        while (true) {
            try {
                step.run();
                return;
            } catch (FileSystemException failure) {
                boolean isDenied = failure instanceof AccessDeniedException;
                if (!isWindows(file) || !(isDenied || failure.getClass() == FileSystemException.class)) {
                    throw failure;
                }
                if (System.nanoTime() - deadline > 0 || !pause()) {
                    throw isDenied
                            ? failure
                            : new IOException(
                                    String.valueOf(failure.getReason()).replaceFirst("[.\\s]+$", "")
                                            + ". Close it in any program that has it open, such as Excel");
                }
            }
        }
    }

    private static boolean pause() {
        try {
            Thread.sleep(LOOK_EVERY_MILLIS);
            return true;
        } catch (InterruptedException cancelled) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    static boolean isWindows(Path path) {
        Set<String> views = path.getFileSystem().supportedFileAttributeViews();
        return views.contains("acl") && views.contains("dos") && !views.contains("posix");
    }
}
