package dev.tributary.task.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileTasksTest {
    private Project project;

    @BeforeEach
    void create(@TempDir Path folder) {
        project = new Project(folder)
                .write("in/a.csv", "a")
                .write("in/b.csv", "b")
                .write("out/b.csv", "old");
    }

    @ParameterizedTest
    @ValueSource(strings = {"copy-file", "move-file"})
    void aClashTouchesNothing(String task) {
        project.runPackage("<%s from='in/*.csv' to='out/'/>".formatted(task)).fails("out/b.csv already exists");
        project.runPackage("<%s from='in/*.csv' to='out/c.csv'/>".formatted(task))
                .fails("matches several files");
        project.runPackage("<%s from='in/a.csv' to='out'/>".formatted(task)).fails("out is a folder");
        project.runPackage("<%s from='in/a.csv' to='in/../in/' if-exists='replace'/>".formatted(task))
                .fails("its own place");
        project.runPackage("<%s from='in/c.csv' to='out/'/>".formatted(task)).fails("there is no file in/c.csv");
        assertThat(project.list(".")).containsExactly("in/a.csv", "in/b.csv", "out/b.csv", "package.xml");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<delete-file path='in/${day}/*'/>", "<move-file from='in/${day}${day}/*' to='old/'/>"})
    void anEmptyVariableDoesNotTurnATaskOnTheFolderAbove(String task) {
        project.runPackage("<parameter name='day' default=''/>" + task).isInvalid("${day}", "is empty");
        project.runPackage("<variable name='day' value=''/>" + task).fails("is empty");

        assertThat(project.list("in")).containsExactly("a.csv", "b.csv");
    }

    @Test
    void renameKeepsBothAndReplaceKeepsTheNew() {
        project.runPackage(
                        "<copy-file from='in/b.csv' to='out/' if-exists='rename' retries='1'/><copy-file from='in/b.csv' to='out/' if-exists='rename'/>")
                .succeeds();
        assertThat(project.list("out")).containsExactly("b (1).csv", "b (2).csv", "b.csv");
        project.runPackage(
                        "<move-file from='in/a.csv' to='out/b.csv' if-exists='replace'/><move-file from='in/*' to='new/deep/'/>")
                .succeeds();
        assertThat(project.read("out/b.csv") + project.read("new/deep/b.csv")).isEqualTo("ab");
        assertThat(project.list("in")).isEmpty();
    }

    @Test
    void deletesOnlyFilesThatAreOldEnough() throws IOException {
        Files.setLastModifiedTime(
                project.folder().resolve("in/a.csv"),
                FileTime.from(Instant.now().minus(Duration.ofDays(31))));
        project.runPackage("<delete-file path='in/*' min-age='30d'/><delete-file path='none'/>")
                .succeeds("deleted 1 file");
        assertThat(project.list("in")).containsExactly("b.csv");
        project.runPackage("<delete-file path='none' if-missing='fail'/>").fails("there is no file none");
        project.runPackage("<delete-file path='in'/>").fails("is a folder");
    }

    @ParameterizedTest
    @ValueSource(strings = {"copy-file", "move-file"})
    void parallelTasksNeverTakeOnePlace(String task) {
        StringBuilder tasks = new StringBuilder();
        for (int shop = 0; shop < 8; shop++) {
            for (int day = 0; day < 5; day++) {
                project.write("shop" + shop + "/" + day + ".csv", shop + " " + day);
            }
            tasks.append("<%s from='shop%d/*' to='all/' if-exists='rename'/>".formatted(task, shop));
        }
        project.runPackage("<parallel>" + tasks + "</parallel>").succeeds();
        assertThat(project.list("all").stream()
                        .map(name -> project.read("all/" + name))
                        .distinct())
                .hasSize(40);
    }
}
