package dev.tributary.bench.verify;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyOrderTest {
    @TempDir
    Path folder;

    @Test
    void acceptsNullsThenAscendingNumbers() throws IOException {
        new KeyOrder("key").require(keys("", "", "9", "9", "10"));
    }

    @Test
    void rejectsWrongOrder() {
        assertThatThrownBy(() -> new KeyOrder("key").require(keys("1", "10", "9")))
                .hasMessageContaining("row 3 has 9 after 10");
    }

    @Test
    void rejectsLateNull() {
        assertThatThrownBy(() -> new KeyOrder("key").require(keys("1", ""))).hasMessageContaining("NULL after 1");
    }

    private Path keys(String... keys) throws IOException {
        return Files.writeString(folder.resolve("out.csv"), "other,key\nx," + String.join("\nx,", keys) + "\n");
    }
}
