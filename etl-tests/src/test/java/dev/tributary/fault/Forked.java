package dev.tributary.fault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.diagnostic.Log;
import dev.tributary.engine.Cancellation;
import dev.tributary.engine.Engine;
import dev.tributary.engine.Outcome.Status;
import dev.tributary.engine.Request;
import dev.tributary.runtime.Limits;
import dev.tributary.testing.Await;
import dev.tributary.testing.Gate;
import dev.tributary.testing.OtherJvm;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** A run in a JVM of its own, which can be killed or given a small heap. Closing kills it. */
final class Forked implements AutoCloseable {
    private final Project project;
    private final Path log;
    private final Process process;

    /** Runs a package of these children. It spills to the project's tmp. */
    Forked(Project project, String children, String... javaOptions) throws IOException {
        this(project, written(project, children), javaOptions);
    }

    /** Runs a package of the project. Unlike one that is given as text, it has the same state each time. */
    Forked(Project project, Path file, String... javaOptions) throws IOException {
        this.project = project;
        log = Files.createTempFile(project.folder(), "forked-", ".log");
        process = java(project, List.of(javaOptions), Forked.class.getName(), file.toString())
                .redirectOutput(log.toFile())
                .start();
    }

    /** For a short run, which spills early, and starts sooner without the slow compiler. */
    static Forked brief(Project project, String children) throws IOException {
        return brief(project, written(project, children));
    }

    static Forked brief(Project project, Path file) throws IOException {
        return new Forked(project, file, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dspilling=true");
    }

    private static Path written(Project project, String children) throws IOException {
        return Files.writeString(
                Files.createTempFile(project.folder(), "forked-", ".xml"), "<package>" + children + "</package>");
    }

    /** Limits under which a few hundred rows spill. */
    static Limits spilling(Path folder) {
        return new Limits(8000, 2, folder.resolve("tmp"), 64, 2048);
    }

    /** What a JVM that is killed leaves in its temporary folder, such as a driver's library, goes with the project. */
    static ProcessBuilder java(Project project, List<String> options, String... mainAndArguments) throws IOException {
        List<String> command = new ArrayList<>(options);

        command.add("-XX:-UsePerfData");
        command.add(
                "-Djava.io.tmpdir=" + Files.createDirectories(project.folder().resolve("jvm")));
        command.addAll(List.of(mainAndArguments));
        return OtherJvm.java(project, command);
    }

    public static void main(String[] arguments) {
        Request request = new Request(Path.of("").toAbsolutePath())
                .paths(List.of(Path.of(arguments[0])))
                .tempDirectory(Path.of("tmp"));
        if (Boolean.getBoolean("spilling")) {
            request.limits(spilling(Path.of("").toAbsolutePath()));
        }
        Log console = Log.to(System.out::println);
        System.exit(Cancellation.onShutdown(() -> Engine.run(request, console))
                .status()
                .exitCode());
    }

    /** Waits for something that the run must do before it ends. */
    Forked until(String what, Callable<Boolean> condition) {
        Await.until(what, () -> {
            boolean wasAlive = process.isAlive();
            boolean holds = condition.call();
            assertThat(wasAlive || holds)
                    .as(() -> "It ended before " + what + ":\n" + log())
                    .isTrue();
            return holds;
        });
        return this;
    }

    Forked at(String gate) {
        return until("gate " + gate + " is reached", () -> Gate.isReached(project, gate));
    }

    boolean isAlive() {
        return process.isAlive();
    }

    /** Sends SIGTERM, which the JVM takes as it does Ctrl-C. */
    void terminate() {
        process.destroy();
        Await.until("it has stopped", () -> !process.isAlive());
    }

    /** Sends SIGKILL. */
    void kill() {
        process.destroyForcibly().onExit().join();
    }

    Result result() throws InterruptedException {
        assertThat(process.waitFor(15, TimeUnit.MINUTES)).as(this::log).isTrue();
        Status status = Arrays.stream(Status.values())
                .filter(one -> one.exitCode() == process.exitValue())
                .findFirst()
                .orElse(null);
        return new Result(status, List.of(), log());
    }

    String log() {
        try {
            return new String(Files.readAllBytes(log), java.nio.charset.StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void close() {
        kill();
    }
}
