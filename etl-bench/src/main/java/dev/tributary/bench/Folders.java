package dev.tributary.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Walks and deletes folders, which need not exist. */
public final class Folders {
    private Folders() {}

    public static void delete(Path folder) throws IOException {
        for (Path entry : deepestFirst(folder)) {
            Files.delete(entry);
        }
    }

    public static List<Path> deepestFirst(Path folder) throws IOException {
        if (!Files.exists(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.walk(folder)) {
            return entries.sorted(Comparator.reverseOrder()).toList();
        }
    }
}
