package dev.tributary.runtime.commit;

import dev.tributary.plan.BaseFolder;
import java.io.IOException;
import java.nio.file.Path;

/** See {@link BaseFolder#scratch}. */
public final class ScratchFile implements AutoCloseable {
    private final BaseFolder.Scratch place;

    public ScratchFile(Path folder, Staging staging) throws IOException {
        place = BaseFolder.at(folder).scratch(folder);
    }

    public Path path() {
        return place.path().resolve("working-copy");
    }

    @Override
    public void close() {
        place.close();
    }
}
