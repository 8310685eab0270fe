package dev.tributary.bench;

import java.io.IOException;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Runs other programs. */
public final class Processes {
    /** The threads that every side of every workload is given. */
    public static final int THREADS = 2;

    /** The JVM that runs the benchmark, so that every side uses the same one. */
    public static final String JAVA_HOME = System.getProperty("java.home");

    public static final String JAVA = Path.of(JAVA_HOME, "bin", "java").toString();

    private Processes() {}

    /** Waits for the process to end, and throws with what it wrote to {@code log} if it failed. */
    public static void run(ProcessBuilder builder, Path log, Consumer<Process> started) throws IOException {
        Process process =
                builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        started.accept(process);
        int status = process.onExit().join().exitValue();
        if (status != 0) {
            String output = new String(Files.readAllBytes(log), Charset.defaultCharset());
            throw new BenchmarkException("%s ended with status %d:%n%s", builder.command(), status, output);
        }
    }

    /** The jar or folder that holds a class. */
    public static Path locationOf(Class<?> type) {
        String url = type.getProtectionDomain().getCodeSource().getLocation().toString();
        return Path.of(URI.create(url));
    }
}
