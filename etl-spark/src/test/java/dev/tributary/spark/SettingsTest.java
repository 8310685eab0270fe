package dev.tributary.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.apache.spark.SparkEnv;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(OneSpark.class)
class SettingsTest {
    @Test
    void aMisspeltSettingOfOursIsRefusedBeforeAnyTask(@TempDir Path folder) {
        SparkRun.onSpark(folder, "<create-folder path='made'/>", Map.of("spark.tributary.partbyts", "1k"))
                .failsWith("there is no setting spark.tributary.partbyts");

        assertThat(folder.resolve("made")).doesNotExist();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void inLocalModeOtherUsersCanReachNoRows() throws IOException {
        Path blocks =
                SparkEnv.get().blockManager().diskBlockManager().localDirs()[0].toPath();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(blocks.getParent())))
                .isEqualTo("rwx------");
        assertThat(SparkEnv.get().securityManager().isAuthenticationEnabled()).isTrue();
    }
}
