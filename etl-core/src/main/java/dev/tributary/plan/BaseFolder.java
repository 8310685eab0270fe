package dev.tributary.plan;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Turns a path in a package into a file. Every file that an element reads or writes is named through this. */
public final class BaseFolder {
    private final Path base;
    private final @Nullable Path scratch;

    private BaseFolder(Path base, @Nullable Path scratch) {
        this.base = base;
        this.scratch = scratch;
    }

    public static BaseFolder at(Path base) {
        return new BaseFolder(base, null);
    }

    /** The same paths, with {@code folder} in the place of the whole file system. No path leads out of it. */
    public BaseFolder mirroredIn(Path folder) {
        return new BaseFolder(base, folder.toAbsolutePath().normalize());
    }

    /** Where relative paths start. */
    public Path path() {
        return resolve("");
    }

    public Path resolve(FilePath path) {
        return confined(path.in(base));
    }

    public Path resolve(String path) {
        return confined(base.resolve(path));
    }

    private Path confined(Path real) {
        if (scratch == null) {
            return real;
        }
        Path plain = real.toAbsolutePath().normalize();
        if (plain.startsWith(scratch)) {
            return plain;
        }
        // A drive or a share becomes a folder.
        Path inside = scratch.resolve(String.valueOf(plain.getRoot()).replaceAll("[:/\\\\]", ""));
        for (Path name : plain) {
            inside = name.toString().equals("..") ? inside : inside.resolve(name);
        }
        return inside;
    }
}
