package dev.tributary.runtime.commit;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Path;

/** The machine's own file system, where a change must be forced. On others it is safe once the call returns. */
final class Disk {
    private Disk() {}

    static boolean holds(Path path) {
        return path.getFileSystem().equals(FileSystems.getDefault());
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
