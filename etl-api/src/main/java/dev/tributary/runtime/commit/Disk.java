package dev.tributary.runtime.commit;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The machine's own file system, where a change must be forced. On others it is safe once the call returns. */
public final class Disk {
    private Disk() {}

    public static boolean holds(Path path) {
        return path.getFileSystem().provider().getScheme().equals("file");
    }

    static boolean isWindows(Path path) {
        Set<String> views = path.getFileSystem().supportedFileAttributeViews();
        return views.contains("acl") && views.contains("dos") && !views.contains("posix");
    }

    static List<Path> entriesOf(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        }
    }

    /** Deletes a file, or a folder with all in it, if it exists. It follows no link. */
    static void deleteAll(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            for (Path entry : entriesOf(path)) {
                deleteAll(entry);
            }
        }
        OpenFiles.delete(path);
    }

    /** Makes the names in a folder outlast a loss of power. */
    static void forceFolder(Path folder) {
        if (holds(folder)) {
            try (FileChannel channel = FileChannel.open(folder)) {
                channel.force(true);
            } catch (IOException unsupported) {
                // Windows cannot open a folder. Its files are in place and whole either way.
            }
        }
    }
}
