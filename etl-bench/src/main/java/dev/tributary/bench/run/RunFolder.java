package dev.tributary.bench.run;

import dev.tributary.bench.BenchmarkException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The folder that a timed process starts in and writes to. What it prints goes to a log beside the folder. */
record RunFolder(Path path) {
    /** Empties the folder, runs the process, and returns the seconds from its start to its exit. */
    double time(ProcessBuilder builder) throws IOException, InterruptedException {
        delete();
        Files.createDirectories(path);
        Path log = path.resolveSibling(path.getFileName() + ".log");
        builder.directory(path.toFile()).redirectErrorStream(true).redirectOutput(log.toFile());
        // Each of these would slip flags into the JVM.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));

        long start = System.nanoTime();
        int status = builder.start().waitFor();
        double seconds = (System.nanoTime() - start) / 1e9;

        if (status != 0) {
            throw new BenchmarkException("%s ended with status %d:%n%s"
                    .formatted(
                            String.join(" ", builder.command()),
                            status,
                            new String(Files.readAllBytes(log), Charset.defaultCharset())));
        }
        flush();
        return seconds;
    }

    void delete() throws IOException {
        for (Path entry : deepestFirst()) {
            Files.delete(entry);
        }
    }

    /** A peer that does not flush would otherwise leave its writing to the disk to slow the next process. */
    private void flush() throws IOException {
        for (Path entry : deepestFirst()) {
            if (Files.isRegularFile(entry)) {
                try (FileChannel channel = FileChannel.open(entry, StandardOpenOption.WRITE)) {
                    channel.force(true);
                }
            }
        }
    }

    private List<Path> deepestFirst() throws IOException {
        if (!Files.exists(path)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.walk(path)) {
            return entries.sorted(Comparator.reverseOrder()).toList();
        }
    }
}
