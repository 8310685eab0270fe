package dev.tributary.plan;

import dev.tributary.diagnostic.Mistake;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns a path in a package into a file. Every file that an element reads or writes is named through this. */
public final class BaseFolder {
    private final Path base;
    private final @Nullable Path scratch;

    private final @Nullable Function<String, Path> backend;

    private BaseFolder(Path base, @Nullable Path scratch, @Nullable Function<String, Path> backend) {
        this.backend = backend;
        this.base = base;
        this.scratch = scratch;
    }

    public static BaseFolder at(Path base) {
        return new BaseFolder(base, null, null);
    }

    /** The same paths, and addresses such as {@code hdfs://cluster/orders.csv} too. */
    public BaseFolder reaching(Function<String, Path> others) {
        return new BaseFolder(base, scratch, others);
    }

    /** The same paths, with {@code folder} in the place of the whole file system. No path leads out of it. */
    public BaseFolder mirroredIn(Path folder) {
        return new BaseFolder(base, folder.toAbsolutePath().normalize(), null);
    }

    /** Where relative paths start. */
    public Path path() {
        return resolve("");
    }

    public Path resolve(FilePath path) {
        try {
            return isAddress(path.toString()) ? locate(path.toString()) : confined(path.in(base));
        } catch (InvalidPathException invalid) {
            throw new Mistake(FilePath.explain(invalid));
        }
    }

    public Path resolve(String path) {
        return isAddress(path) ? locate(path) : confined(base.resolve(path));
    }

    /** One letter is a drive. In a test an address is a path like any other, so that the test can put a file there. */
    private boolean isAddress(String path) {
        return scratch == null && path.contains("://") && path.matches("(?s)\\p{Alpha}[\\p{Alnum}+.-]+://.*");
    }

    private Path locate(String address) {
        if (backend == null) {
            throw new InvalidPathException(address, "it is an address, and the embedded engine reaches only files");
        }
        return backend.apply(address);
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
