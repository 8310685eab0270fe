package dev.tributary.bench;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** Lists, flushes and deletes folders. */
public final class Folders {
    /** Where a run keeps its state and history, which are no output. */
    public static final String STATE = ".etl";

    private Folders() {}

    /** The files at or below a path, in name order. */
    public static List<Path> files(Path path) throws IOException {
        try (Stream<Path> all = Files.walk(path)) {
            return all.filter(Files::isRegularFile).sorted().toList();
        }
    }

    public static void flush(Path path) throws IOException {
        for (Path file : files(path)) {
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                channel.force(true);
            }
        }
    }

    public static void emptyButForState(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            for (Path entry : entries.filter(one -> !one.endsWith(STATE)).toList()) {
                delete(entry);
            }
        }
    }

    public static void delete(Path path) throws IOException {
        if (Files.exists(path)) {
            PathUtils.delete(path);
        }
    }
}
