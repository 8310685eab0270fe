package dev.tributary.component.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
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
    void aFailureRemovesTheFoldersThatItMade() {
        project.write("in.csv", "id\nx\n");

        project.runFlow(FLOW.replace("out/", "out/deep/")).fails("is not an int32");

        assertThat(project.folder().resolve("out")).doesNotExist();
    }

    @Test
    void refusesAFolderWithOtherFiles() {
        project.write("out/ids/notes.txt", "mine");

        assertThat(project.runFlow(FLOW).log()).contains("it holds notes.txt, which is no part and would be lost");
        assertThat(project.list("out")).hasSize(1);
    }

    @Test
    void refusesFilesThatOnlyLookLikeParts() {
        for (String name : List.of("part-20240131.csv", "part-47110.csv", "part-00000.pdf")) {
            project.write("out/" + name + "/" + name, "mine");
            project.runFlow(FLOW.replace("ids", name)).fails("it holds " + name);
            assertThat(project.read("out/" + name + "/" + name)).isEqualTo("mine");
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void keepsThePermissionsOfTheFolderAndItsParts() throws IOException {
        Path part = project.write("out/ids/part-00000.csv", "old").folder().resolve("out/ids/part-00000.csv");
        Files.setPosixFilePermissions(part, PosixFilePermissions.fromString("rw-r-----"));
        Files.setPosixFilePermissions(part.getParent(), PosixFilePermissions.fromString("rwxr-x---"));
        project.runFlow(FLOW).succeeds();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(part)))
                .isEqualTo("rw-r-----");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(part.getParent())))
                .isEqualTo("rwxr-x---");
    }

    @Test
    void putsBackTheOldPartsAfterAKillBetweenTheRenames() {
        project.write("out/.ids.killed.parts/old/part-00000.csv", "old")
                .write("out/.ids.killed.parts/new/part-00000.csv", "new")
                .write("in.csv", "id\nx\n");
        project.runFlow(FLOW).fails("is not an int32");
        assertThat(project.read("out/ids/part-00000.csv")).isEqualTo("old");
    }

    @Test
    void aLaterFlowIsNotValidatedAgainstTheOldParts() {
        project.write("out/ids/part-00000.csv", "old\n1\n")
                .runPackage(
                        "<dataflow>" + FLOW
                                + "</dataflow><dataflow><csv-source path='out/ids/*.csv'/><sort by='id desc'/><csv-destination path='again.csv'/></dataflow>")
                .succeeds();
        assertThat(project.read("again.csv")).isEqualTo("id\n2\n1\n");
    }

    @Test
    void cannotBeAppendedTo() {
        assertThat(project.validateFlow(FLOW.replace("parts=", "mode=\"append\" parts="))
                        .log())
                .contains("a folder of parts can only be replaced");
    }
}
