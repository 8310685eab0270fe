package dev.tributary.bench;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Flushes and deletes folders, which need not exist. */
public final class Folders {
    private Folders() {}

    public static void delete(Path folder) throws IOException {
        for (Path entry : deepestFirst(folder)) {
            Files.delete(entry);
        }
    }

    public static void flush(Path folder) throws IOException {
        for (Path entry : deepestFirst(folder)) {
            if (Files.isRegularFile(entry)) {
                try (FileChannel channel = FileChannel.open(entry, StandardOpenOption.WRITE)) {
                    channel.force(true);
                }
            }
        }
    }

    private static List<Path> deepestFirst(Path folder) throws IOException {
        if (!Files.exists(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.walk(folder)) {
            return entries.sorted(Comparator.reverseOrder()).toList();
        }
    }
}
