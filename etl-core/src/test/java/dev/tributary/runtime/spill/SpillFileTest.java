package dev.tributary.runtime.spill;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpillFileTest {
    @Test
    void onlyAnEmptyFileThatAKilledRunLeftIsSweptUp(@TempDir Path folder) throws IOException {
        FileTime yesterday = FileTime.from(Instant.now().minus(Duration.ofDays(1)));
        Files.setLastModifiedTime(Files.createFile(folder.resolve(".etl-1.spill")), yesterday);
        Files.setLastModifiedTime(Files.writeString(folder.resolve(".etl-2.spill"), "in use"), yesterday);
        Files.setLastModifiedTime(Files.createFile(folder.resolve("other.spill")), yesterday);
        SpillFile.openNameless(folder).close();
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder(".etl-2.spill", "other.spill");
    }
}
