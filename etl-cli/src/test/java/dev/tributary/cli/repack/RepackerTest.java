package dev.tributary.cli.repack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RepackerTest {
    @Test
    void onlyTheCompressionOfTheNamedEntriesChanges(@TempDir Path folder) throws IOException {
        Path jar = folder.resolve("a.jar");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            for (String name : List.of("rare/A", "usual/B", "rare/usual/C")) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write(name.repeat(100).getBytes(UTF_8));
            }
        }

        Repacker.main(new String[] {jar.toString(), "usual/"});

        List<String> entries = new ArrayList<>();
        try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(jar))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                entries.add(entry.getName() + (entry.getMethod() == ZipEntry.STORED ? " stored" : ""));
                assertThat(zip.readAllBytes())
                        .asString(UTF_8)
                        .isEqualTo(entry.getName().repeat(100));
            }
        }
        assertThat(entries).containsExactly("rare/A", "usual/B stored", "rare/usual/C");
    }
}
