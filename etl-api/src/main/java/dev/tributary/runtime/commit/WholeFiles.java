package dev.tributary.runtime.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.Map;

/** Replaces files whose contents are at hand, as a data flow would: none changes until all are written. */
public final class WholeFiles {
    private WholeFiles() {}

    public static void write(Path file, String text) {
        write(Map.of(file, text.getBytes(UTF_8)));
    }

    public static void write(Map<Path, byte[]> contents) {
        try (Transaction transaction = new Transaction()) {
            contents.forEach((file, bytes) -> transaction
                    .enlist(
                            file,
                            StagedFile.class,
                            () -> transaction.stage(file, file.toString(), StagedFile.Mode.REPLACE))
                    .write(bytes, 0, bytes.length));
            transaction.commit();
        }
    }
}
