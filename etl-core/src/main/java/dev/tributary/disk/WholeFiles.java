package dev.tributary.disk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.runtime.commit.StagedFile;
import dev.tributary.runtime.commit.Transaction;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Replaces files whose contents are at hand, as a data flow would: none changes until all are written. */
public final class WholeFiles {
    private WholeFiles() {}

    public static void write(Path file, String text) {
        write(Map.of(file, text.getBytes(UTF_8)));
    }

    /** The same for a file that must not exist, even if another run has just made it. */
    public static void create(Path file, String shown, String text) {
        try (Transaction transaction = new Transaction()) {
            StagedFile staged =
                    transaction.write(new LocalStorage(file.getFileSystem()).file(file, shown), StagedFile.Mode.REVISE);
            if (staged.previous().status().exists()) {
                throw RunFailure.cannot("write " + shown, new FileAlreadyExistsException(file.toString()));
            }
            staged.write(text.getBytes(UTF_8));
            transaction.commit();
        }
    }

    public static void write(Map<Path, byte[]> contents) {
        Map<FileSystem, LocalStorage> disks = new HashMap<>();
        try (Transaction transaction = new Transaction()) {
            contents.forEach((file, bytes) -> {
                LocalStorage disk = disks.computeIfAbsent(file.getFileSystem(), LocalStorage::new);
                transaction
                        .write(disk.file(file, file.toString()), StagedFile.Mode.REPLACE)
                        .write(bytes);
            });
            transaction.commit();
        }
    }
}
