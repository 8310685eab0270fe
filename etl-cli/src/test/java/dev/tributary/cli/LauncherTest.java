package dev.tributary.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LauncherTest {
    @Test
    void whatTheJarHoldsIsDefinedOnceAndTheRestIsLeftToTheParent(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("a.jar");
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file));
                InputStream bytes = Help.class.getResourceAsStream("Help.class")) {
            jar.putNextEntry(new JarEntry("dev/tributary/cli/Help.class"));
            bytes.transferTo(jar);
        }

        try (JarFile jar = new JarFile(file.toFile())) {
            Launcher loader = new Launcher(jar);
            Class<?> help = loader.loadClass(Help.class.getName());
            assertThat(help.getClassLoader()).isSameAs(loader);
            assertThat(loader.loadClass(Help.class.getName())).isSameAs(help);
            assertThat(loader.loadClass(Etl.class.getName())).isSameAs(Etl.class);
            assertThat(loader.loadClass("java.sql.Driver")).isSameAs(java.sql.Driver.class);
            assertThatThrownBy(() -> loader.loadClass("no.Such")).isInstanceOf(ClassNotFoundException.class);
        }
    }
}
