package dev.tributary.runtime.commit;

import dev.tributary.disk.LocalStorage;
import java.io.IOException;
import java.nio.file.Path;

/** See {@link dev.tributary.storage.Storage#requireFree}. */
public final class OpenFiles {
    private OpenFiles() {}

    public static void requireFree(Path file) throws IOException {
        new LocalStorage(file.getFileSystem()).requireFree(file.toString());
    }
}
