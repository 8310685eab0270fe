package dev.tributary.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A file that a wildcard matches is read, or else the run stops. */
@EnabledOnOs(OS.LINUX)
class GlobLosesNoFileTest {
    private static final String FLOW =
            "<csv-source path='in/*.csv'><column name='id'/></csv-source><csv-destination path='out/all.csv'/>";

    private Project project;

    @BeforeEach
    void create(@TempDir Path folder) {
        project = new Project(folder).write("in/a.csv", "id\n1\n");
    }

    @Test
    void aLinkThatLeadsNowhere() throws IOException {
        Files.createSymbolicLink(project.folder().resolve("in/b.csv"), Path.of("../unmounted/b.csv"));

        project.runFlow(FLOW).fails("in/b.csv");

        assertThat(project.list("out")).isEmpty();
    }

    @Test
    void aNameInAnotherEncoding() throws IOException, InterruptedException {
        // Java itself cannot make such a name.
        Process copy = new ProcessBuilder("sh", "-c", "cp a.csv \"$(printf 'm\\344rz.csv')\"")
                .directory(project.folder().resolve("in").toFile())
                .start();
        assertThat(copy.waitFor()).isZero();

        project.runFlow(FLOW).fails("rz.csv");

        assertThat(project.list("out")).isEmpty();
    }
}
