package dev.tributary.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.diagnostic.Log;
import dev.tributary.engine.Engine;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Request;
import dev.tributary.runtime.Limits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A folder with packages and data, run through the engine as a user would. */
public final class Project implements AutoCloseable {
    private final Path folder;
    private int started;
    private UnaryOperator<Request> settings = request -> request;

    public Project(Path folder) {
        this.folder = folder;
    }

    /** For property tests, which cannot have a {@code @TempDir}. Closing it removes the folder. */
    public static Project temporary() {
        try {
            return new Project(Files.createTempDirectory("etl-test"));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public Path folder() {
        return folder;
    }

    /** Adjusts every later request. */
    public Project with(UnaryOperator<Request> more) {
        UnaryOperator<Request> before = settings;
        settings = request -> more.apply(before.apply(request));
        return this;
    }

    /** Batches of a few rows and a budget that makes everything spill, so that small tests reach every boundary. */
    public Project cramped() {
        return with(request -> request.limits(new Limits(2000, 3, folder.resolve("tmp"), 3, 48)));
    }

    /** Anything from cramped to roomy. */
    public Project withRandomLimits(Random random) {
        Limits limits = new Limits(
                1L << (8 + random.nextInt(16)),
                1 + random.nextInt(3),
                folder.resolve("tmp"),
                1 << random.nextInt(9),
                16 << random.nextInt(10));
        return with(request -> request.limits(limits));
    }

    public Project write(String path, String text) {
        return write(path, text.getBytes(UTF_8));
    }

    public Project write(String path, byte[] bytes) {
        try {
            Files.createDirectories(folder.resolve(path).getParent());
            Files.write(folder.resolve(path), bytes);
            return this;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public String read(String path) {
        try {
            return Files.readString(folder.resolve(path));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** The files below a folder, hidden ones too, by their relative paths. */
    public List<String> list(String path) {
        Path root = folder.resolve(path);
        try (Stream<Path> files = Files.exists(root) ? Files.walk(root) : Stream.empty()) {
            return files.filter(Files::isRegularFile)
                    .map(file -> root.relativize(file).toString())
                    .sorted()
                    .toList();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Runs package.xml, made of one data flow with these components. They begin on line 2. */
    public Result runFlow(String components) {
        return runPackage("<dataflow>\n" + components + "</dataflow>");
    }

    public Result validateFlow(String components) {
        return validatePackage("<dataflow>\n" + components + "</dataflow>");
    }

    /** Runs package.xml, made of these children. They begin on line 1. */
    public Result runPackage(String children) {
        return write("package.xml", "<package>" + children + "</package>").run("package.xml");
    }

    /** The same, in the background. Each such run has a package file of its own. */
    public Running start(String children) {
        String name = "started-" + ++started + ".xml";
        write(name, "<package>" + children + "</package>");
        return new Running(this, () -> run(name));
    }

    public Result validatePackage(String children) {
        return write("package.xml", "<package>" + children + "</package>").validate("package.xml");
    }

    public Result run(String... paths) {
        return Result.of(log -> Engine.run(request(paths), log));
    }

    public Result validate(String... paths) {
        return Result.of(log -> Engine.validate(request(paths), log));
    }

    /** Any other command. */
    public Result call(BiFunction<Request, Log, Outcome> command) {
        return Result.of(log -> command.apply(request(), log));
    }

    private Request request(String... paths) {
        return settings.apply(new Request(folder)
                .engine(System.getProperty("etl.engine"))
                .paths(Arrays.stream(paths).map(Path::of).toList()));
    }

    @Override
    public void close() {
        try {
            org.apache.commons.io.file.PathUtils.deleteDirectory(folder);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
