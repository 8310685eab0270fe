package dev.tributary.disk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.runtime.commit.LongTransaction;
import dev.tributary.runtime.commit.StagedFile;
import dev.tributary.runtime.commit.Transaction;
import dev.tributary.testing.NoLeaks;
import dev.tributary.testing.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A run that appends to a large file again and again. */
@DisabledOnOs(OS.WINDOWS)
@ExtendWith(NoLeaks.class)
class RepeatedAppendTest {
    private final LocalStorage disk = new LocalStorage(FileSystems.getDefault());
    private final StringBuilder expected = new StringBuilder("x".repeat(1 << 20));
    private Project project;
    private Path target;

    @BeforeEach
    void create(@TempDir Path folder) {
        project = new Project(folder).write("out/all", expected.toString());
        target = folder.resolve("out/all");
    }

    @AfterEach
    void leavesOnlyTheFile() {
        disk.close();
        assertThat(project.list("out")).containsExactly("all");
    }

    private void append(String text, boolean commits, LongTransaction outer) {
        try (Transaction transaction = new Transaction(outer)) {
            StagedFile file = transaction.write(disk.file(target, "all"), StagedFile.Mode.REVISE);
            file.keepPrevious();
            file.write(text.getBytes(java.nio.charset.StandardCharsets.UTF_8), 0, text.length());
            if (commits) {
                transaction.commit();
                expected.append(text);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void append(String text) {
        append(text, true, null);
    }

    /** A version that is held open shows whether a later pass extended it or made a copy. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void extendsItsOwnVersionsAndNeverTheUsers(boolean inTransactions) throws IOException {
        Runnable pass = () -> {
            LongTransaction outer = new LongTransaction();
            outer.run(() -> append("a", true, inTransactions ? outer : null));
        };
        try (FileChannel users = FileChannel.open(target)) {
            pass.run();
            try (FileChannel ours = FileChannel.open(target)) {
                IntStream.range(0, 10).forEach(again -> pass.run());
                assertThat(ours.size()).isEqualTo(expected.length());
            }
            assertThat(users.size()).isEqualTo(1 << 20);
        }
    }

    @Test
    void givesTheSameFileWhateverHappensBetweenPasses() throws IOException {
        Random random = new Random(1);
        Map<Path, Integer> backups = new HashMap<>();
        for (int pass = 0; pass < 150; pass++) {
            String text = pass + ",";
            switch (random.nextInt(14)) {
                case 0 -> append("undone", false, null);
                case 1 -> {
                    expected.insert(random.nextInt(100), "edited");
                    Files.writeString(target, expected);
                    backups.replaceAll(
                            (backup, length) -> disk.status(backup.toString()).equals(disk.status(target.toString()))
                                    ? expected.length()
                                    : length);
                }
                case 2 ->
                    backups.put(Files.createLink(project.folder().resolve("backup" + pass), target), expected.length());
                case 3 ->
                    project.list("out").stream()
                            .filter(name -> !name.equals("all"))
                            .forEach(
                                    name -> target.resolveSibling(name).toFile().delete());
                case 4 -> {
                    LongTransaction outer = new LongTransaction();
                    outer.run(() -> {
                        append(text, true, outer);
                        append("undone", false, outer);
                        append(text, true, outer);
                    });
                }
                default -> append(text);
            }
            assertThat(project.read("out/all").contentEquals(expected))
                    .as("pass " + pass)
                    .isTrue();
        }
        backups.forEach((backup, length) -> assertThat(backup).hasSize(length));
    }

    @Test
    void aFolderIsListedOnceARun() throws IOException {
        append("a");
        Path left = Files.createFile(target.resolveSibling(".etl-0000001a-7-1-2b.tmp"));
        Path lock = Files.createFile(target.resolveSibling(".etl-0000001a.lock"));
        append("b");
        assertThat(left).exists();
        new LocalStorage(target.getFileSystem()).stage(target.toString()).close();
        assertThat(List.of(left, lock)).noneMatch(Files::exists);
    }
}
