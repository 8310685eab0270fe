package dev.tributary.bench.data;

import dev.tributary.bench.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** The generated files of one scale. A file gets its name only when it is complete, so any that is there is reused. */
public record DataFolder(Path root, Scale scale) {
    /** Raise this when a generator's output changes, so that older files are not reused. */
    private static final int VERSION = 2;

    public Path path() {
        return root.toAbsolutePath().resolve("v" + VERSION + "-scale-" + scale.label());
    }

    /** Generates the file unless it is there, and returns its path. */
    public Path provide(DataFile input) throws IOException {
        Path file = path().resolve(input.name());
        if (Files.exists(file)) {
            return file;
        }
        System.out.println("Generating " + file);
        Files.createDirectories(path());
        Path partial =
                path().resolve(input.name() + "." + ProcessHandle.current().pid() + ".partial");
        try {
            input.generator().write(partial, scale);
            Folders.flush(partial);
            return Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Folders.delete(partial);
        }
    }
}
