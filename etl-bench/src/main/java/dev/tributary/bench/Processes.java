package dev.tributary.bench;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Runs other programs. */
public final class Processes {
    private Processes() {}

    /** Waits for the process to end, and throws with what it wrote to {@code log} if it failed. */
    public static void run(ProcessBuilder builder, Path log, Consumer<Process> started) throws IOException {
        builder.redirectErrorStream(true).redirectOutput(log.toFile());
        Process process = builder.start();
        started.accept(process);
        int status = process.onExit().join().exitValue();
        if (status != 0) {
            throw new BenchmarkException("%s ended with status %d:%n%s"
                    .formatted(
                            String.join(" ", builder.command()),
                            status,
                            new String(Files.readAllBytes(log), Charset.defaultCharset())));
        }
    }
}
