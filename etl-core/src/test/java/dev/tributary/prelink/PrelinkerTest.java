package dev.tributary.prelink;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.prelink.sample.Sample;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrelinkerTest {
    private static final String PACKAGE = Sample.class.getPackageName().replace('.', '/');

    @TempDir
    private Path folder;

    @BeforeEach
    void compileAndLink() throws Exception {
        PathUtils.copyDirectory(
                Path.of(Sample.class.getResource("Sample.class").toURI()).getParent(),
                Files.createDirectories(folder.resolve(PACKAGE)),
                StandardCopyOption.REPLACE_EXISTING);
        link();
    }

    @Test
    void linkedClassesDoWhatTheCompiledOnesDo() throws Exception {
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, null)) {
            Supplier<?> linked = (Supplier<?>)
                    loader.loadClass(Sample.class.getName()).getConstructor().newInstance();
            assertThat(linked.get()).isEqualTo(new Sample().get());
        }
    }

    @Test
    void noPlainLambdaIsLeftToTheJvm() throws IOException {
        assertThat(contents().values())
                .noneMatch(bytes -> bytes.contains("metafactory"))
                .anyMatch(bytes -> bytes.contains("equals$record"));
    }

    @Test
    void linkingAgainGivesTheSameFiles() throws Exception {
        Map<Path, String> first = contents();
        link();
        assertThat(contents()).isEqualTo(first);
        compileAndLink();
        assertThat(contents()).isEqualTo(first);
    }

    @Test
    void theLambdasOfARemovedClassAreRemoved() throws IOException {
        for (Path file : contents().keySet()) {
            if (!file.getFileName().toString().contains("$Lambda$")) {
                Files.delete(file);
            }
        }
        assertThat(contents()).isNotEmpty();
        link();
        assertThat(contents()).isEmpty();
    }

    private void link() throws IOException {
        Prelinker.main(new String[] {folder.toString()});
    }

    private Map<Path, String> contents() throws IOException {
        Map<Path, String> contents = new HashMap<>();
        try (Stream<Path> files = Files.list(folder.resolve(PACKAGE))) {
            for (Path file : files.toList()) {
                contents.put(file, Files.readString(file, ISO_8859_1));
            }
        }
        return contents;
    }
}
