package dev.tributary.fault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tributary.runtime.Limits;
import dev.tributary.testing.Gate;
import dev.tributary.testing.NoLeaks;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import dev.tributary.testing.Running;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The disk is that of {@code .ci/with-small-disk}. It is filled while a run is held at the moment in question. */
@EnabledIfEnvironmentVariable(named = "ETL_TEST_SMALL_DISK", matches = ".+")
@Tag("slow")
class FullDiskTest extends FaultFixture {
    private static final String NO_ROOM = "No space left on device";
    private static final String ROWS = lines(1, 40_000);

    private Path disk;

    @BeforeEach
    void mount() throws IOException {
        disk = Files.createTempDirectory(Path.of(System.getenv("ETL_TEST_SMALL_DISK")), "junit");
        Files.createSymbolicLink(file("small"), disk);
        project.write("in.csv", ROWS).write("roomy.csv", "old");
    }

    /** A file that is still open keeps its room, even without a name. */
    @AfterEach
    void nothingHoldsOnToTheDisk() throws IOException {
        try {
            assertThat(NoLeaks.descriptors(disk.toString())).isEmpty();
        } finally {
            PathUtils.deleteDirectory(disk);
        }
    }

    private void fill() throws IOException {
        try (OutputStream ballast = Files.newOutputStream(disk.resolve("ballast"))) {
            assertThatThrownBy(() -> ballast.write(new byte[32 << 20])).hasMessageContaining(NO_ROOM);
        }
    }

    /** Runs until the gate, fills the disk, and goes on. */
    private Result withNoRoomAfterTheGate(String tasks) throws IOException {
        try (Running run = project.start(tasks)) {
            run.at("gate");
            fill();
            return run.open("gate").result();
        } finally {
            Files.deleteIfExists(disk.resolve("ballast"));
        }
    }

    private List<String> onDisk() {
        return new Project(disk).list("");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<sort by='text'/>",
                "<aggregate group-by='text'><column name='n'>count(distinct id)</column></aggregate>",
                "<filter name='none' where='id == 0'/><union-all inputs='none, gate'/>",
                "<select name='all' columns='id as other, text'/><lookup input='gate' reference='all' on='text'/>",
            })
    void whileSpilling(String holder) throws IOException {
        project.with(request -> request.limits(new Limits(100_000, 2, disk, 256, 8192)));
        String tasks = flow(source("in.csv"), Gate.afterRows("gate", 20_000), holder, csv("roomy.csv", "replace"));
        assertThat(withNoRoomAfterTheGate(tasks)
                        .fails("cannot spill rows to " + disk, NO_ROOM, "--temp-dir")
                        .errors())
                .hasSize(1);
        assertThat(project.read("roomy.csv")).isEqualTo("old");
        assertThat(onDisk()).isEmpty();
    }

    /** A workbook is put together in the commit. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "<csv-destination path='small/out'/>",
                "<csv-destination path='small/out' mode='append' header='false'/>",
                "<fixed-destination path='small/out'><column name='id' width='9'/></fixed-destination>",
                "<cache-destination path='small/out'/>",
                "<excel-destination path='small/out.xlsx'/>",
            })
    void whileWritingOrCommittingAFile(String destination) throws IOException {
        String connection = "<jdbc-connection name='db' url='jdbc:h2:./db'/>";
        project.write("small/out", "0,old\n");
        Result result = withNoRoomAfterTheGate(connection + "<sql connection='db'>create table t(id int)</sql>"
                + flow(
                        source("in.csv"),
                        Gate.afterRows("gate", 20_000),
                        destination,
                        "<csv-destination input='gate' path='roomy.csv'/>",
                        "<jdbc-destination input='gate' connection='db' table='t' columns='id'/>"));
        assertThat(result.fails("cannot write small/out", NO_ROOM).errors()).hasSize(1);
        assertThat(onDisk()).containsExactly("out");
        assertThat(project.read("small/out") + project.read("roomy.csv")).isEqualTo("0,old\nold");
        project.runPackage(connection + flow("<jdbc-source connection='db' table='t'/>", csv("left.csv", "replace")))
                .succeeds();
        assertThat(project.read("left.csv")).isEmpty();
    }

    @Test
    void whileMovingAFileToAnotherDisk() throws IOException {
        withNoRoomAfterTheGate(Gate.task("gate") + "<move-file from='in.csv' to='small/'/>")
                .fails("cannot write small/in.csv", NO_ROOM);
        assertThat(onDisk()).isEmpty();
        assertThat(project.read("in.csv")).isEqualTo(ROWS);
    }

    @Test
    void whileALoopAppends() throws IOException {
        String pass = flow(source("in.csv"), csv("small/out", "append"));
        withNoRoomAfterTheGate(pass.repeat(3) + Gate.task("gate") + pass).fails("cannot write small/out", NO_ROOM);
        assertThat(onDisk()).containsExactly("out");
        assertThat(project.read("small/out").equals(ROWS.repeat(3))).isTrue();
    }

    /** These keep a small transaction in memory until its commit. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:h2:./small/db;WRITE_DELAY=3600000",
                "jdbc:sqlite:small/db",
                "jdbc:ucanaccess://small/db.accdb"
            })
    void whileADatabaseCommits(String url) throws IOException {
        project.write("in.csv", lines(1, 3000));
        String connection = "<jdbc-connection name='db' url='" + url + "'/>";
        Result result = withNoRoomAfterTheGate(connection
                + "<sql connection='db'>create table t(id int, text varchar(60)); insert into t values (0, 'old')</sql>"
                + flow(
                        source("in.csv"),
                        Gate.afterRows("gate", 2999),
                        "<jdbc-destination name='load' connection='db' table='t' on-error='redirect'/>",
                        "<csv-destination input='load.error' path='roomy.csv'/>"));
        assertThat(result.fails().errors()).singleElement().asString().containsAnyOf(NO_ROOM, "disk is full");
        assertThat(project.read("roomy.csv")).isEqualTo("old");
        project.runPackage(connection + flow("<jdbc-source connection='db' table='t'/>", csv("left.csv", "replace")))
                .succeeds();
        assertThat(project.read("left.csv")).isEqualTo("0,old\n");
    }
}
