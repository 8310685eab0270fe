package dev.tributary.state.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Gate;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import dev.tributary.testing.Running;
import dev.tributary.tools.preview.Preview;
import dev.tributary.tools.test.Tests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OnceTest {
    private static final String ID = "<column name='id' type='int32'/>";
    private static final String APPEND = "<csv-destination path='out.csv' mode='append'/>";
    private static final FileTime LONG_AGO = FileTime.from(Instant.parse("2020-01-01T00:00:00Z"));

    private Project project;

    @BeforeEach
    void create(@TempDir Path folder) throws IOException {
        project = new Project(Files.createDirectory(folder.resolve("project")));
    }

    private Path file(String path) {
        return project.folder().resolve(path);
    }

    private static String source(String path, String attributes) {
        return "<csv-source name='in' path='" + path + "' once='true' " + attributes + ">" + ID + "</csv-source>";
    }

    private Result load(String attributes) {
        return project.runFlow(source("in/*.csv", attributes) + APPEND);
    }

    private void arrive(String name, int id) {
        project.write("in/" + name + ".csv", "id\n" + id + "\n");
    }

    private String ids() {
        return String.join(" ", project.read("out.csv").lines().skip(1).toList());
    }

    @Test
    void readsEachFileOnceWhateverItsNameAndTime() throws IOException {
        arrive("b", 1);
        load("").succeeds("new files: 1");
        load("").succeeds("known files passed over: 1");
        arrive("a", 2);
        Files.setLastModifiedTime(file("in/a.csv"), LONG_AGO);
        load("").succeeds();
        arrive("b", 1);
        Files.move(file("in"), file("away"));
        load("").succeeds("the folder of in/*.csv does not exist");
        Files.move(file("away"), file("in"));
        load("").succeeds();
        assertThat(ids()).isEqualTo("1 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "fixed", "xml", "excel", "cache"})
    void servesEveryFormat(String format) throws IOException {
        String attributes = format.equals("xml") ? "rows='/rows/row'" : "";
        String columns = format.equals("fixed") ? "<column name='id' width='1'/>" : "";
        String flow = "<%1$s-source name='in' path='in/*' once='true' %2$s>%3$s</%1$s-source>"
                        .formatted(format, attributes, columns)
                + APPEND;
        deliver(format, "b", 1);
        project.runFlow(flow).succeeds();
        deliver(format, "a", 2);
        project.runFlow(flow).succeeds();
        // Their checksums were taken from the readers, and must be those of the files.
        Files.setLastModifiedTime(file("in/a"), LONG_AGO);
        Files.setLastModifiedTime(file("in/b"), LONG_AGO);
        project.runFlow(flow).succeeds();
        deliver(format, "b", 3);
        project.runFlow(flow).fails("in/b was read by an earlier run");
        PathUtils.cleanDirectory(file("in"));
        project.runFlow(flow).succeeds();
        assertThat(project.read("out.csv")).isEqualTo("id\n1\n2\n");
    }

    private void deliver(String format, String name, int id) {
        switch (format) {
            case "fixed" -> project.write("in/" + name, id + "\n");
            case "xml" -> project.write("in/" + name, "<rows><row><id>" + id + "</id></row></rows>\n\n");
            default ->
                project.write("one.csv", "id\n" + id + "\n")
                        .write(
                                "deliver.xml",
                                "<package><dataflow><csv-source path='one.csv'/><" + format + "-destination path='in/"
                                        + name + "'/></dataflow></package>")
                        .run("deliver.xml")
                        .succeeds();
        }
    }

    @Test
    void aChangedFileStopsTheRunBeforeAnyRowUntilItIsRestored() {
        arrive("b", 1);
        load("").succeeds();
        arrive("a", 2);
        arrive("b", 9);
        load("").fails("in/b.csv was read", "changed=\"reload\"", "etl state package.xml --set in=in/b.csv");
        load("").fails("in/b.csv");
        assertThat(ids()).isEqualTo("1");
        arrive("b", 1);
        load("").succeeds();
        assertThat(ids()).isEqualTo("1 2");
    }

    @Test
    void skipWarnsOnceAndReloadReadsOnce() {
        arrive("a", 1);
        load("").succeeds();
        arrive("a", 2);
        load("changed='skip'").succeeds("passing over 1 file that changed after being read: in/a.csv");
        assertThat(load("changed='skip'").succeeds().log()).doesNotContain("warning");
        assertThat(ids()).isEqualTo("1");
        load("changed='reload'").succeeds();
        load("changed='reload'").succeeds();
        load("").succeeds();
        assertThat(ids()).isEqualTo("1 2");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void findsOtherBytesOfTheSameSizeAndTime() throws IOException {
        arrive("a", 1);
        Files.setLastModifiedTime(file("in/a.csv"), LONG_AGO);
        load("").succeeds();
        load("").succeeds();
        arrive("a", 2);
        Files.setLastModifiedTime(file("in/a.csv"), LONG_AGO);
        load("").fails("in/a.csv");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void recordsWhatWasReadAndNotWhatTookItsPlace() throws IOException {
        String rows = "id\n" + "1\n".repeat(50_000);
        project.cramped().write("in/a.csv", rows).write("next.csv", rows.replace('1', '2'));
        String flow = "<dataflow>" + source("in/*.csv", "") + Gate.afterRows("gate", 1) + APPEND + "</dataflow>";
        try (Running run = project.start(flow)) {
            run.at("gate");
            Files.move(file("next.csv"), file("in/a.csv"), StandardCopyOption.ATOMIC_MOVE);
            run.open("gate").result().succeeds();
        }
        project.run("started-1.xml").fails("in/a.csv was read by an earlier run");
    }

    @Test
    void aFailedRunRecordsNothing() {
        arrive("a", 1);
        project.write("in/b.csv", "id\ntwo\n");
        load("").fails("two");
        arrive("b", 2);
        load("").succeeds();
        assertThat(ids()).isEqualTo("1 2");
    }

    @Test
    void theSpellingOfThePathAndThePlaceOfTheProjectDoNotMatter() throws IOException {
        arrive("a", 1);
        load("").succeeds();
        for (String path : new String[] {"./in//*.csv", "in/../in/a.csv", file("in") + "/*"}) {
            project.runFlow(source(path, "") + APPEND).succeeds();
        }
        project = new Project(Files.move(project.folder(), project.folder().resolveSibling("moved")));
        load("").succeeds();
        assertThat(ids()).isEqualTo("1");
    }

    @Test
    void aFolderOutsideTheProjectIsKnownByEitherPath() throws IOException {
        project.write("../drop/a.csv", "id\n1\n");
        String absolute = source(file("../drop").normalize() + "/*.csv", "") + APPEND;
        project.runFlow(absolute).succeeds();
        project.runFlow(source("../drop/*.csv", "") + APPEND).succeeds();
        project = new Project(Files.move(
                project.folder(),
                Files.createDirectory(file("../deeper").normalize()).resolve("project")));
        project.runFlow(absolute).succeeds();
        assertThat(ids()).isEqualTo("1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"in/*.csv", "in/a.csv"})
    void aQuietNightGivesNoRowsAndNoError(String path) throws IOException {
        String flow = source(path, "sorted-by='id' on-error='redirect' max-errors='1%'")
                + "<csv-destination path='out.csv'/><discard input='in.error'/>";
        project.validateFlow(flow).succeeds();
        project.runFlow(flow).succeeds("does not exist");
        arrive("a", 1);
        project.runFlow(flow).succeeds();
        assertThat(ids()).isEqualTo("1");
        Files.delete(file("in/a.csv"));
        assertThat(project.runFlow(flow).succeeds().log()).doesNotContain("warning");
        assertThat(project.read("out.csv")).isEqualTo("id\n");
    }

    @Test
    void undeclaredColumnsComeFromNewFilesAndAreKeptForQuietNights() {
        String flow =
                "<csv-source name='in' path='in/*.csv' once='true'/><csv-destination path='out.csv' columns='%s'/>";
        project.runFlow(flow.formatted("old")).succeeds("no file to take its columns from");
        assertThat(file("out.csv")).doesNotExist();
        project.write("in/a.csv", "old\n1\n").runFlow(flow.formatted("old")).succeeds();
        project.write("in/b.csv", "id,name\n2,x\n");
        project.validateFlow(flow.formatted("id, name")).succeeds();
        project.runFlow(flow.formatted("id, name")).succeeds();
        assertThat(project.read("out.csv")).isEqualTo("id,name\n2,x\n");
        project.runFlow(flow.formatted("id, name")).succeeds();
        assertThat(project.read("out.csv")).isEqualTo("id,name\n");
    }

    @Test
    void aPreviewShowsKnownFilesAndRecordsNone() {
        project.write(
                "src/etl/load.xml",
                "<package><dataflow><csv-source name='in' path='in/*.csv' once='true'/>" + APPEND
                        + "</dataflow></package>");
        project.call((request, log) -> Preview.show(request, "in", 10, log)).succeeds("no file");
        arrive("a", 777);
        project.call((request, log) -> Preview.show(request, "in", 10, log)).succeeds("777");
        project.run().succeeds();
        project.call((request, log) -> Preview.show(request, "in", 10, log)).succeeds("777");
        assertThat(ids()).isEqualTo("777");
    }

    @Test
    void aTestKnowsNoFile() {
        arrive("a", 1);
        project.write(
                        "src/etl/load.xml",
                        "<package>"
                                + loop(
                                        "once='true'",
                                        "<dataflow><csv-source name='in' path='${file}' once='true'/>" + APPEND
                                                + "</dataflow>")
                                + "</package>")
                .write(
                        "src/test/etl/loads.xml",
                        "<test package='load'><copy from='in/a.csv'/><expect at='out.csv'>id\n1</expect></test>");
        project.run().succeeds();
        Tests.Choice all = new Tests.Choice(List.of(), List.of(), Path.of(Tests.REPORT_FOLDER));
        project.call((request, log) -> Tests.run(request, all, log)).succeeds();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "csv-destination path='out/a.csv' mode='append' encoding='UTF-16'",
                "csv-destination path='out/a' parts='true' bom='true'",
                "cache-destination path='out/a.cache'",
                "excel-destination path='out/a.xlsx' sheet='new'"
            })
    void missingStateStopsOnlyAFlowWhoseTargetHasRows(String destination) throws IOException {
        project.write("one.csv", "id\n1\n")
                .runFlow("<csv-source path='one.csv'/><excel-destination path='out/a.xlsx'/>")
                .succeeds();
        String flow = source("in/*.csv", "") + "<" + destination + "/>";
        project.runFlow(flow).succeeds();
        PathUtils.deleteDirectory(file(".etl"));
        arrive("a", 1);
        project.runFlow(flow).succeeds();
        PathUtils.deleteDirectory(file(".etl"));
        project.runFlow(flow).fails("has rows");
    }

    @Test
    void refusesWhatMakesNoSense() {
        project.validateFlow("<csv-source path='a.csv' changed='skip'/>" + APPEND)
                .isInvalid("Set once=\"true\"");
        arrive("a", 1);
        project.runFlow(source("in", "") + APPEND).fails("is a folder");
    }

    private static String loop(String attributes, String body) {
        return "<foreach-file name='drop' path='in/*.csv' variable='file' " + attributes + ">" + body
                + "</foreach-file>";
    }

    private static String flowOfPass(String attributes) {
        return "<dataflow " + attributes + "><csv-source path='${file}'>" + ID + "</csv-source>" + APPEND
                + "</dataflow>";
    }

    @Test
    void aSourceInALoopKnowsTheFilesOfEveryPass() {
        String each = loop("", "<dataflow>" + source("${file}", "") + APPEND + "</dataflow>");
        arrive("b", 1);
        arrive("c", 2);
        project.runPackage(each).succeeds();
        arrive("a", 3);
        project.runPackage(each).succeeds();
        assertThat(ids()).isEqualTo("1 2 3");
    }

    @Test
    void aLoopKnowsTheFilesThatItsPassesMovedAway() {
        String each = loop("once='true'", flowOfPass("") + "<move-file from='${file}' to='done/'/>");
        arrive("b", 1);
        project.runPackage(each).succeeds();
        arrive("a", 2);
        arrive("b", 1);
        project.runPackage(each).succeeds();
        arrive("a", 3);
        project.runPackage(each).fails("in/a.csv was read");
        assertThat(ids()).isEqualTo("1 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"continue", "handled"})
    void aLoopTriesAgainAFileWhoseLoadFailed(String onError) {
        String each = loop("once='true'", flowOfPass("on-error='" + onError + "'"));
        arrive("a", 1);
        project.write("in/b.csv", "id\ntwo\n");
        arrive("c", 3);
        project.runPackage(each);
        assertThat(ids()).isEqualTo("1 3");
        arrive("b", 2);
        project.runPackage(each).succeeds();
        project.runPackage(each).succeeds();
        assertThat(ids()).isEqualTo("1 3 2");
    }

    @Test
    void aLoopRecordsAFileThatWasLoadedBeforeAHandledFailure() {
        String each = loop("once='true'", flowOfPass("") + "<fail on-error='handled' message='no mail'/>");
        arrive("a", 1);
        project.runPackage(each).succeeds();
        project.runPackage(each).succeeds();
        assertThat(ids()).isEqualTo("1");
    }

    @Test
    void aLoopInATransactionForgetsWhatIsRolledBack() {
        String each = "<jdbc-connection name='db' url='jdbc:sqlite:db'/><sequence transaction='db'>"
                + loop("once='true'", flowOfPass("")) + "</sequence>";
        arrive("a", 1);
        arrive("b", 2);
        project.write("in/c.csv", "id\nthree\n");
        project.runPackage(each).fails("three");
        arrive("c", 3);
        project.runPackage(each).succeeds();
        project.runPackage(each).succeeds();
        assertThat(ids()).isEqualTo("1 2 3");
    }

    @Test
    void aLoopThatFailedRecordsTheFileAsItWasCorrected() {
        String each = loop("once='true'", flowOfPass(""));
        arrive("a", 1);
        project.write("in/b.csv", "id\ntwo\n").runPackage(each).fails("two");
        arrive("b", 2);
        project.runPackage(each).succeeds();
        project.runPackage(each).succeeds();
        assertThat(ids()).isEqualTo("1 2");
    }

    @Test
    void aTableIsLoadedOnceAndAStagingTableIsEmptiedOnAQuietNight() {
        String database = "<jdbc-connection name='db' url='jdbc:sqlite:db'/>";
        String tasks = database
                + "<dataflow><csv-source name='in' path='in/*.csv' once='true'/><jdbc-destination connection='db' table='staging' mode='replace'/></dataflow>"
                + "<sql connection='db'>insert into loaded select id from staging</sql>"
                + "<dataflow><jdbc-source connection='db' table='loaded'/><csv-destination path='out.csv'/></dataflow>";
        project.runPackage(database
                        + "<sql connection='db'>create table staging(id text); create table loaded(id text)</sql>")
                .succeeds();
        project.runPackage(tasks).succeeds();
        arrive("b", 1);
        project.runPackage(tasks).succeeds();
        project.runPackage(tasks).succeeds();
        arrive("a", 2);
        project.runPackage(tasks).succeeds();
        assertThat(ids()).isEqualTo("1 2");
    }

    @Test
    void aLoopWithNoDataFlowWarnsThatItHasNoState() {
        String each = loop("once='true'", "<copy-file from='${file}' to='copies/'/>");
        arrive("a", 1);
        project.runPackage(each).succeeds("takes every file as new");
        arrive("b", 2);
        assertThat(project.runPackage(each).succeeds().log()).doesNotContain("warning");
    }

    @Test
    void aLoopWhoseStateIsMissingDoesNotLoadAgain() throws IOException {
        String each = loop("once='true'", flowOfPass(""));
        arrive("a", 1);
        arrive("b", 2);
        project.runPackage(each).succeeds();
        PathUtils.deleteDirectory(file(".etl"));
        project.runPackage(each).fails("has rows");
        assertThat(ids()).isEqualTo("1 2");
    }
}
