package dev.tributary.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LauncherTest {
    private static final String HELP = "dev/tributary/cli/Help.class";

    @Test
    void theJarIsFoundInAnyFolderAndOnAShare(@TempDir Path root) throws Exception {
        Path file = Files.createDirectory(root.resolve("a b+c#d%20[e]!")).resolve("a.jar");
        new JarOutputStream(Files.newOutputStream(file)).close();
        String path = file.toUri().getRawPath();

        // With two slashes the first folder stands where a share's server does.
        for (String location : List.of("file:" + path, "file:/" + path)) {
            try (JarFile jar = Launcher.open(URI.create(location).toURL())) {
                assertThat(Path.of(jar.getName())).isEqualTo(file);
            }
        }
    }

    @Test
    void aClassThatWasChangedAfterSigningIsRefused(@TempDir Path folder) throws Exception {
        Path file = jarWithHelp(folder);
        runTool(folder, "keytool -genkeypair -keyalg EC -dname CN=test -alias test -keystore keys -storepass secret");
        runTool(folder, "jarsigner -keystore keys -storepass secret a.jar test");
        try (FileSystem entries = FileSystems.newFileSystem(file)) {
            Files.write(entries.getPath(HELP), new byte[] {0}, StandardOpenOption.APPEND);
        }

        try (JarFile jar = Launcher.open(file.toUri().toURL())) {
            assertThatThrownBy(() -> new Launcher(jar).loadClass(Help.class.getName()))
                    .isInstanceOf(SecurityException.class);
        }
    }

    private static void runTool(Path folder, String line) throws Exception {
        String[] command = line.split(" ", -1);
        command[0] = Path.of(System.getProperty("java.home"), "bin", command[0]).toString();
        Process tool = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String printed = new String(tool.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(tool.waitFor()).as(printed).isZero();
    }

    private static Path jarWithHelp(Path folder) throws IOException {
        Path file = folder.resolve("a.jar");
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file));
                InputStream bytes = Help.class.getResourceAsStream("Help.class")) {
            jar.putNextEntry(new JarEntry(HELP));
            bytes.transferTo(jar);
        }
        return file;
    }

    @Test
    void whatTheJarHoldsIsDefinedOnceAndTheRestIsLeftToTheParent(@TempDir Path folder) throws Exception {
        try (JarFile jar = new JarFile(jarWithHelp(folder).toFile())) {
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
