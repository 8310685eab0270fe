package dev.tributary.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Reads, flushes and deletes folders. */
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

    /** Brings a file, or all those in a folder, into the system's cache. */
    public static void readThrough(Path path) throws IOException {
        try (Stream<Path> all = Files.walk(path)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                Files.copy(file, OutputStream.nullOutputStream());
            }
        }
    }
}
