package dev.tributary.bench.verify;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RequireOrderTest {
    @TempDir
    Path folder;

    @Test
    void acceptsNullsThenAscendingNumbers() throws IOException {
        OutputChecks.requireOrder(keys("", "", "9", "9", "10"), "key");
    }

    @Test
    void rejectsWrongOrder() {
        assertThatThrownBy(() -> OutputChecks.requireOrder(keys("1", "10", "9"), "key"))
                .hasMessageContaining("row 3 has 9 after 10");
    }

    @Test
    void rejectsLateNull() {
        assertThatThrownBy(() -> OutputChecks.requireOrder(keys("1", ""), "key"))
                .hasMessageContaining("NULL after 1");
    }

    private Path keys(String... keys) throws IOException {
        return Files.writeString(folder.resolve("out.csv"), "other,key\nx," + String.join("\nx,", keys) + "\n");
    }
}
