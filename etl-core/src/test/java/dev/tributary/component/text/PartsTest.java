package dev.tributary.component.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PartsTest {
    private static final String FLOW = """
            <csv-source path="in.csv"><column name="id" type="int32"/></csv-source>
            <csv-destination path="out/ids" parts="true"/>
            """;

    private Project project;

    @BeforeEach
    void writeInput(@TempDir Path folder) {
        project = new Project(folder).write("in.csv", "id\n1\n2\n");
    }

    @Test
    void replacesAllTheOldPartsAndSweepsUpAfterAKilledRun() {
        project.write("out/ids/part-00000.csv", "old")
                .write("out/ids/part-00001.csv", "old")
                .write("out/.ids.killed.parts/x", "");

        project.runFlow(FLOW).succeeds();

        assertThat(project.list("out"))
                .containsExactly(Path.of("ids/part-00000.csv").toString());
        assertThat(project.read("out/ids/part-00000.csv")).isEqualTo("id\n1\n2\n");
    }

    @Test
    void aFailureLeavesTheOldParts() {
        project.write("out/ids/part-00000.csv", "old").write("in.csv", "id\n1\nx\n");

        assertThat(project.runFlow(FLOW).errors()).isNotEmpty();

        assertThat(project.list("out")).hasSize(1);
        assertThat(project.read("out/ids/part-00000.csv")).isEqualTo("old");
    }

    @Test
    void refusesAFolderWithOtherFiles() {
        project.write("out/ids/notes.txt", "mine");

        assertThat(project.runFlow(FLOW).log()).contains("it holds notes.txt, which is no part and would be lost");
        assertThat(project.list("out")).hasSize(1);
    }

    @Test
    void cannotBeAppendedTo() {
        assertThat(project.validateFlow(FLOW.replace("parts=", "mode=\"append\" parts="))
                        .log())
                .contains("a folder of parts can only be replaced");
    }
}
