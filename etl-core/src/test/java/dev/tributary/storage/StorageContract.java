package dev.tributary.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tributary.disk.PartsUpload;
import dev.tributary.runtime.commit.LongTransaction;
import dev.tributary.runtime.commit.StagedFile;
import dev.tributary.runtime.commit.StagedFile.Mode;
import dev.tributary.runtime.commit.Transaction;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.util.Set;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;

/** What every storage does, by itself and under the commit. */
public abstract class StorageContract {
    /** An empty folder that exists, the same one throughout a test. */
    protected abstract StoredFile root();

    private Storage storage() {
        return root().storage();
    }

    private StoredFile file(String name) {
        return new StoredFile(storage(), root().child(name).path(), name);
    }

    private StoredFile write(String name, String text) {
        try (Transaction transaction = new Transaction()) {
            transaction.write(file(name), Mode.REPLACE).write(text.getBytes(UTF_8));
            transaction.commit();
        }
        return file(name);
    }

    private String read(String name, long offset) throws IOException {
        try (InputStream bytes = file(name).open(offset)) {
            return new String(bytes.readAllBytes(), UTF_8);
        }
    }

    private Set<String> namesIn(StoredFile folder) throws IOException {
        return storage().list(folder.path(), any -> true, false).keySet();
    }

    @Test
    void aFileIsReadFromAnyOffsetAndInAnyOrder() throws IOException {
        StoredFile file = write("a b%20[1].csv", "0123456789");

        assertThat(file.status().isFile()).isTrue();
        assertThat(file.status().size()).isEqualTo(10);
        assertThat(read(file.name(), 0) + "|" + read(file.name(), 7) + "|" + read(file.name(), 10))
                .isEqualTo("0123456789|789|");
        try (FileChannel channel = file.openRandomAccess()) {
            ByteBuffer two = ByteBuffer.allocate(2);
            assertThat(channel.position()).isZero();
            channel.read(two, 4);
            assertThat(two.array()).asString(UTF_8).isEqualTo("45");
        }
    }

    @Test
    void whatIsMissingSaysSo() throws IOException {
        StoredFile missing = file("missing");

        assertThat(missing.status()).isEqualTo(FileStatus.ABSENT);
        assertThatThrownBy(missing::open).hasMessageStartingWith("cannot read missing: there is no such file");
        assertThatThrownBy(missing::openRandomAccess).hasMessageContaining("there is no such file");
        assertThatThrownBy(() -> storage().move(missing.path(), file("b").path()))
                .isInstanceOf(NoSuchFileException.class);
        storage().requireFree(missing.path());
        storage().delete(missing.path());
    }

    @Test
    void aListHasTheWantedNamesOfOneFolder() throws IOException {
        StoredFile first = write("a1", "x");
        write("a2/deeper/a3", "");
        write("b", "");

        assertThat(storage().list(root().path(), name -> name.startsWith("a"), false))
                .containsOnlyKeys("a1", "a2")
                .containsEntry("a1", first.status());
        assertThat(storage().list(root().path(), any -> true, true)).containsOnlyKeys("a2");
        assertThat(file("a2/").status().isFolder()).isTrue();
    }

    @Test
    void aMoveReplacesAndADeleteSparesAFolderWithFiles() throws IOException {
        storage().move(write("a", "new").path(), write("in/b", "old").path());

        assertThat(read("in/b", 0)).isEqualTo("new");
        assertThatThrownBy(() -> storage().delete(file("in").path())).isInstanceOf(IOException.class);
        storage().createFolder(file("in").path());
        storage().delete(file("in/b").path());
        storage().delete(file("in").path());
        assertThat(namesIn(root())).isEmpty();
    }

    @Test
    void aStagedFileIsHiddenUntilItIsCommitted() throws IOException {
        write("a", "old");
        try (Upload upload = storage().stage(file("a").path())) {
            upload.write("-new-".getBytes(UTF_8), 1, 3);
            upload.prepare();
            assertThat(read("a", 0)).isEqualTo("old");
            assertThat(namesIn(root()))
                    .filteredOn(name -> !name.startsWith("."))
                    .containsExactly("a");
            upload.commit();
        }

        assertThat(read("a", 0)).isEqualTo("new");
        assertThat(namesIn(root())).containsExactly("a");
    }

    @Test
    void whatIsNotCommittedLeavesNothing() throws IOException {
        try (Transaction transaction = new Transaction()) {
            transaction.write(file("new/deep/a"), Mode.REVISE).write(new byte[9]);
            transaction.write(file("new/b"), Mode.REPLACE).prepare();
        }

        assertThat(namesIn(root())).isEmpty();
    }

    @Test
    void aFolderIsNotReplacedByAFile() {
        write("in/a", "");

        assertThatThrownBy(() -> write("in", "")).hasMessageContaining("cannot write in: it is a folder");
    }

    @Test
    void aChangeIsNoticedByAReaderAndByARevision() {
        StoredFile file = write("a", "old");
        FileStatus before = file.status();
        file.requireSteady(before, 3);

        try (Transaction transaction = new Transaction()) {
            transaction.write(file, Mode.REVISE);
            write("a", "longer");
            assertThatThrownBy(transaction::commit).hasMessageContaining("something else changed it");
        }
        assertThatThrownBy(() -> file.requireSteady(before, 4)).hasMessageContaining("changed while it was read");
    }

    @Test
    void aLongTransactionAppendsAndGoesBack() throws IOException {
        write("a", "0");
        LongTransaction outer = new LongTransaction();

        outer.run(() -> {
            append("1", outer);
            outer.runPart(() -> append("2", outer));
            assertThatThrownBy(() -> outer.runPart(() -> {
                        outer.runPart(() -> append("un", outer));
                        append("done", outer);
                        throw new IllegalStateException("failed");
                    }))
                    .hasMessage("failed");
            append("3", outer);
            assertThat(Uncheck.get(() -> read("a", 0))).isEqualTo("0");
            assertThat(outer.holds(file("a").identity()::equals)).isTrue();
        });

        assertThat(read("a", 0)).isEqualTo("0123");
        assertThat(namesIn(root())).containsExactly("a");
    }

    private void append(String text, LongTransaction outer) {
        try (Transaction transaction = new Transaction(outer)) {
            StagedFile file = transaction.write(file("a"), Mode.REVISE);
            Uncheck.run(file::keepPrevious);
            file.write(text.getBytes(UTF_8));
            transaction.commit();
        }
    }

    @Test
    void aFolderOfPartsReplacesAllTheOldOnes() throws IOException {
        for (String part : PartsUpload.namesOf(3, ".csv")) {
            write("parts/" + part, "old");
        }

        try (Transaction transaction = new Transaction()) {
            PartsUpload parts = PartsUpload.of(file("parts"), "run", ".csv");
            transaction
                    .write(file("parts"), Mode.REPLACE, folder -> parts.begin())
                    .write("here".getBytes(UTF_8));
            String staging = PartsUpload.stagingFolder(file("parts"), "run").name();
            write(staging + "/lost", "a try that was given up");
            parts.keep(write(staging + "/kept", "elsewhere").name());
            transaction.commit();
        }

        assertThat(namesIn(root())).containsExactly("parts");
        assertThat(namesIn(file("parts"))).hasSize(2);
        assertThat(read("parts/part-00000.csv", 0) + " " + read("parts/part-00001.csv", 0))
                .isEqualTo("here elsewhere");
    }
}
