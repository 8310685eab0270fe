package dev.tributary.spark.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExecutorJarsTest {
    @Test
    void aJarThatArrivesLaterIsSentToo(@TempDir Path folder) throws IOException {
        URL early = folder.resolve("early.jar").toUri().toURL();
        URL sparks = folder.resolve("spark-core.jar").toUri().toURL();
        URL driver = folder.resolve("driver.jar").toUri().toURL();
        ExecutorJars jars = new ExecutorJars();
        try (URLClassLoader before = new URLClassLoader(new URL[] {early, sparks}, null);
                URLClassLoader after = new URLClassLoader(new URL[] {driver}, before)) {
            assertThat(jars.unsent(before)).containsExactly(early.toString());
            assertThat(jars.unsent(after)).containsExactly(driver.toString());
        }
    }
}
