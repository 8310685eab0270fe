package dev.tributary.bench.run;

import dev.tributary.bench.Folders;
import dev.tributary.bench.Processes;
import dev.tributary.bench.workload.Fixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The folder that a timed process starts in and writes to. What it prints goes to a log beside the folder. */
record RunFolder(Path path, Fixture fixture) {
    /** Empties the folder, and runs the process. Its time is from its start to its exit. */
    Cost time(ProcessBuilder builder) throws IOException {
        delete();
        Files.createDirectories(path);
        builder.directory(path.toFile());
        // Each of these would slip flags into the JVM.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        fixture.prepare(builder);

        try (PeakMemory memory = new PeakMemory()) {
            long start = System.nanoTime();
            Processes.run(builder, path.resolveSibling(path.getFileName() + ".log"), memory::follow);
            Cost cost = new Cost((System.nanoTime() - start) / 1e9, memory.megabytes());
            fixture.collect(path);
            // A peer that does not flush would otherwise leave its writing to the disk to slow the next process.
            Folders.flush(path);
            return cost;
        }
    }

    void delete() throws IOException {
        Folders.delete(path);
    }
}
