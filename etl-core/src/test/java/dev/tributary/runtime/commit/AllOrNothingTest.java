package dev.tributary.runtime.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tributary.disk.ProjectFolder;
import dev.tributary.storage.StoredFile;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class AllOrNothingTest {
    private static final String SOURCE =
            "<csv-source name='a' path='a.csv'><column name='n' type='int32'/></csv-source>";

    private Project project;

    @BeforeEach
    void create(@TempDir Path folder) {
        project = new Project(folder).write("a.csv", "n\n1\n");
    }

    @Test
    void aLateFailureLeavesEveryOutputAsItWas() {
        project.write("a.csv", "n\n" + "1\n".repeat(2000) + "x\n")
                .write("out/replaced.csv", "old")
                .write("out/appended.csv", "n\n7\n")
                .cramped()
                .runFlow(SOURCE
                        + "<csv-destination path='out/replaced.csv'/><csv-destination input='a' path='out/appended.csv' mode='append'/>"
                        + "<csv-destination input='a' path='out/new/new.csv'/>")
                .fails("a.csv:[2002,1]");
        assertThat(project.list("out")).containsExactly("appended.csv", "replaced.csv");
        assertThat(project.read("out/replaced.csv") + project.read("out/appended.csv"))
                .isEqualTo("oldn\n7\n");
        assertThat(project.folder().resolve("out/new")).doesNotExist();
    }

    @Test
    void aFlowMayReplaceTheFileThatItReads() {
        project.write("a.csv", "n\n2\n1\n")
                .runFlow(SOURCE + "<sort by='n'/><csv-destination path='a.csv'/>")
                .succeeds();
        assertThat(project.read("a.csv")).isEqualTo("n\n1\n2\n");
    }

    @Test
    void sweepsUpAfterAKilledRun() {
        project.write("out/.etl-1a-7-1-2b.tmp", "")
                .write("out/.etl-1a-7-1-2b.tmp.d", "half")
                .write("out/.etl-1a-7-1-3c.tmp.d", "its guard was cleared away")
                .runFlow(SOURCE + "<csv-destination path='out/b.csv'/>")
                .succeeds();
        assertThat(project.list("out")).containsExactly("b.csv");
    }

    @Test
    void runsThatAppendAtOnceTakeTurns() {
        project.runFlow(SOURCE + "<csv-destination path='out/b.csv' mode='append'/>")
                .succeeds();
        Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> project.run("package.xml"), work -> new Thread(work).start()))
                .limit(4)
                .toList()
                .forEach(run -> run.join().succeeds());
        assertThat(project.read("out/b.csv")).isEqualTo("n\n" + "1\n".repeat(5));
    }

    @Test
    void anAppendDoesNotOverwriteWhatSomethingElseWrote() {
        try (Transaction transaction = new Transaction()) {
            transaction.write(file("a.csv"), StagedFile.Mode.REVISE);
            project.write("a.csv", "changed meanwhile");

            assertThatThrownBy(transaction::commit).hasMessageContaining("something else changed it");
        }
    }

    @Test
    void aFailedCommitSaysWhatHadCommitted() throws IOException {
        try (Transaction transaction = new Transaction()) {
            for (String name : List.of("first", "second")) {
                transaction.write(file(name), StagedFile.Mode.REPLACE);
            }
            Files.createDirectories(project.folder().resolve("second/in the way"));
            assertThatThrownBy(transaction::commit)
                    .hasMessageContainingAll("cannot replace second", "These had been committed: first.");
        }
    }

    @Test
    void aCancelledRunWritesNothing() {
        project.validateFlow(SOURCE + "<csv-destination path='out/b.csv'/>").succeeds();
        Thread.currentThread().interrupt();
        Result result = project.run("package.xml");
        assertThat(Thread.interrupted()).isTrue();
        result.fails("cancelled");
        assertThat(project.list("out")).isEmpty();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aFileIsPrivateUntilItTakesThePlaceOfTheOld() throws IOException {
        Path real = project.write("out/real.csv", "old").folder().resolve("out/real.csv");
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(project.folder().resolve("link.csv"), real);
        try (Transaction transaction = new Transaction()) {
            transaction.write(file("link.csv"), StagedFile.Mode.REPLACE).write(new byte[] {'x'}, 0, 1);
            assertThat(permissionsOf(real.resolveSibling(project.list("out").get(0))))
                    .isEqualTo("rw-------");
            transaction.commit();
        }
        assertThat(link).isSymbolicLink().hasContent("x");
        assertThat(permissionsOf(real)).isEqualTo("rw-r-----");
        project.runFlow(SOURCE + "<csv-destination path='new.csv'/>").succeeds();
        assertThat(permissionsOf(project.folder().resolve("new.csv")))
                .isEqualTo(permissionsOf(project.folder().resolve("a.csv")));
    }

    private static String permissionsOf(Path file) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
    }

    private StoredFile file(String path) {
        return new ProjectFolder(project.folder()).locate(path);
    }
}
