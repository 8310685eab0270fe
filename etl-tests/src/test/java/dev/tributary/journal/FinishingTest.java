package dev.tributary.journal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.engine.Engine;
import dev.tributary.engine.Request.Unfinished;
import dev.tributary.testing.Await;
import dev.tributary.testing.Gate;
import dev.tributary.testing.Result;
import dev.tributary.testing.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** What a run with neither --resume nor --restart does about one that did not end. */
class FinishingTest extends RepeatedRuns {
    private static final String STAGE = """
            <dataflow><csv-source path='in/*.csv' once='true'><column name='id' type='int32'/></csv-source>
            <jdbc-destination connection='db' table='staging' mode='replace'/></dataflow>
            """;
    private static final String MERGE = "<sql connection='db'>insert into t select id from staging</sql>";
    private static final String LOOP = DATABASE + """
            <foreach-file path='in/*.csv' variable='file'>
            <dataflow><csv-source path='${file}'><column name='id' type='int32'/></csv-source>
            <jdbc-destination connection='db' table='t'/></dataflow>
            %s<move-file from='${file}' to='done/' if-exists='rename'/>%s</foreach-file>
            """;

    @BeforeEach
    void createTables() {
        project.write("in/1.csv", "id\n1\n")
                .runPackage(
                        DATABASE + "<sql connection='db'>create table t(id int); create table staging(id int)</sql>")
                .succeeds();
    }

    private List<String> rows() {
        return query("select id from t order by id");
    }

    private void failAndMend() {
        run().fails("mended");
        mend();
        project.write("in/2.csv", "id\n2\n");
    }

    @Test
    void stateThatHasMovedIsFinishedBeforeItMovesAgain() {
        define("package.xml", DATABASE + STAGE + FAULT + MERGE);
        run().fails("mended");
        failAndMend();
        run().succeeds("First finishing", "A new one follows");
        assertThat(rows()).containsExactly("1", "2");
        assertThat(query("select entry_name from tributary_state")).noneMatch(name -> name.contains("receipt"));
    }

    @Test
    void thatHoldsAcrossThePackagesOfARun() {
        define("a.xml", DATABASE + STAGE);
        define("b.xml", DATABASE + FAULT + MERGE);
        run(Unfinished.DECIDE, "a.xml", "b.xml").fails("mended");
        mend();
        project.write("in/2.csv", "id\n2\n");
        run(Unfinished.DECIDE, "a.xml").fails("b.xml", "Run that package first");
        run(Unfinished.DECIDE, "a.xml", "b.xml").succeeds();
        assertThat(rows()).containsExactly("1", "2");
        assertThat(query("select entry_name from tributary_state")).noneMatch(name -> name.contains("receipt"));
    }

    @Test
    void itIsFinishedWithTheParametersThatItHad() {
        define(
                "package.xml",
                DATABASE + "<parameter name='day' type='int32'/>" + STAGE + FAULT
                        + "<sql connection='db'>insert into t select id + :day from staging</sql>");
        given("day", "10");
        failAndMend();
        given("day", "20");
        run().succeeds();
        assertThat(rows()).containsExactly("11", "22");
    }

    @Test
    void andWithThoseThatTheEnvironmentGaveIt() {
        define(
                "package.xml",
                DATABASE + "<parameter name='day' type='int32' default='${env.DAY}'/>" + STAGE + FAULT
                        + "<sql connection='db'>insert into t select id + :day from staging</sql>");
        project.with(request -> request.environment(Map.of("DAY", "10")));
        failAndMend();
        project.with(request -> request.environment(Map.of("DAY", "20")));
        run().succeeds();
        assertThat(rows()).containsExactly("11", "22");
    }

    @Test
    void aParameterMayMendTheTaskThatFailed() {
        define(
                "package.xml",
                DATABASE + "<parameter name='fail' default='no'/>" + STAGE
                        + "<fail when=\"@fail == 'yes'\" message='asked to'/>" + MERGE);
        given("fail", "yes");
        run().fails("asked to");
        given("fail", "no");
        run().succeeds();
        assertThat(rows()).containsExactly("1");
    }

    @Test
    void aFileOfNewRowsIsNotReplacedAtOnce() {
        define(
                "package.xml",
                STAGE.replaceFirst("<jdbc-destination.*?>", "<csv-destination path='delta.csv'/>") + FAULT);
        failAndMend();
        run().succeeds("No new one follows");
        assertThat(project.read("delta.csv")).isEqualTo("id\n1\n");
        run().succeeds();
        assertThat(project.read("delta.csv")).isEqualTo("id\n2\n");
    }

    @Test
    void aGlobPutsAwayNoFileThatHasArrivedSince() {
        define("package.xml", DATABASE + STAGE + FAULT + MERGE + "<move-file from='in/*' to='done/'/>");
        run().fails("mended");
        Instant stopped = Instant.now();
        Await.until("the file system's clock has moved", () -> Instant.now().isAfter(stopped.plusMillis(20)));
        mend();
        project.write("in/2.csv", "id\n2\n");
        run().succeeds("left for the next run");
        assertThat(rows()).containsExactly("1", "2");
        assertThat(project.list("done")).containsExactly("1.csv", "2.csv");
    }

    @Test
    void onlyAHandlerThatNamesATargetStopsIt() {
        String handled = DATABASE + STAGE + FAULT + MERGE + "<on-failure><sql connection='db'>%s</sql></on-failure>";
        define("package.xml", handled.formatted("insert into t values(0)"));
        run().fails("mended");
        define("package.xml", handled.formatted("delete from staging"));
        failAndMend();
        run().fails("its on-failure may have undone");
    }

    @Test
    void aRenamedPackageDoesNotLeaveItsRunBehind() throws IOException {
        define("package.xml", DATABASE + STAGE + FAULT + MERGE);
        failAndMend();
        Files.move(project.folder().resolve("package.xml"), project.folder().resolve("other.xml"));
        run(Unfinished.DECIDE, "other.xml").fails("that file has gone");
    }

    @Test
    void rowsThatComeOnceAreKeptWhateverTheyLookLike() {
        project.write("in/1.csv", "token\nkey=1\n");
        define(
                "package.xml",
                "<foreach-row variable='row'><rows><csv-source path='in/*.csv' once='true'><column name='token'/>"
                        + "</csv-source></rows>" + FAULT + trace("@[row.token]") + "</foreach-row>");
        run().fails("mended");
        mend();
        run().succeeds();
        assertThat(trace()).containsExactly("key=1");
    }

    @Test
    void aCalledLoopWaitsForItsCallersRun() {
        define("load.xml", LOOP.formatted(FAULT, ""));
        define("package.xml", "<run-package package='load'/>");
        failAndMend();
        run(Unfinished.DECIDE, "load.xml").fails("Run that package first");
    }

    @Test
    void aPassHoldsUpNoRunOverOtherFiles() {
        project.write("other/2.csv", "id\n2\n");
        define(
                "package.xml",
                "<parameter name='who'/>"
                        + LOOP.formatted(FAULT.replace("<copy-file", "<copy-file when=\"@who == 'in'\""), "")
                                .replace("in/*", "${who}/*"));
        given("who", "in");
        run().fails("mended");
        given("who", "other");
        run().succeeds();
        mend();
        given("who", "in");
        run().succeeds();
        assertThat(rows()).containsExactly("1", "2");
    }

    @Test
    void aFailureThatIsLetPassLosesNoStagedRows() {
        define("package.xml", DATABASE + STAGE + "<sequence on-error='continue'>" + FAULT + MERGE + "</sequence>");
        run().fails("mended");
        failAndMend();
        run().succeeds();
        assertThat(rows()).containsExactly("1", "2");
    }

    @Test
    void aMachineWithoutTheJournalStops() throws IOException {
        define("package.xml", DATABASE + STAGE + FAULT + MERGE + "<on-failure>" + trace("'told'") + "</on-failure>");
        failAndMend();
        PathUtils.deleteDirectory(project.folder().resolve(".etl"));
        run().fails("its journal is not in", "--restart");
        assertThat(query("select id from staging")).containsExactly("1");
        assertThat(trace()).containsExactly("told", "told");
        run(Unfinished.RESTART).succeeds();
        run().succeeds();
        assertThat(rows()).containsExactly("2");
    }

    @Test
    void aTaskThatWasCutOffIsRepeatedOnlyWhenAsked() {
        define("package.xml", LOOP.formatted(Gate.task("g"), ""));
        cutOffAt("g");
        run().fails("was cut off in script \"g\"", "--resume, which runs that task again", "loads in/1.csv anew");
        resume().succeeds("is run again");
        assertThat(rows()).containsExactly("1");
        assertThat(project.list("done")).containsExactly("1.csv");
    }

    @Test
    void soIsOneThatRanOutOfTime() {
        define("package.xml", LOOP.formatted(Gate.task("g").replace("<script", "<script timeout='50ms'"), ""));
        run().fails("timeout");
        run().fails("was cut off in script");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void butAProgramAfterAStagedLoadIsRepeatedUnasked() {
        String waits = "<exec program='sh' timeout='2s'><arg value='-c'/><arg value='test -e go || sleep 60'/></exec>";
        define("package.xml", DATABASE + STAGE + waits + MERGE);
        run().fails("timeout");
        project.write("go", "").write("in/2.csv", "id\n2\n");
        run().succeeds("exec", "was cut off, and is run again");
        assertThat(rows()).containsExactly("1", "2");
    }

    @Test
    void sqlIsInDoubtAtNoMomentUnlessItMayCommitByItself() {
        String own = MERGE.replace("<sql ", "<sql name='own' auto-commit='true' ");
        define("package.xml", DATABASE + STAGE + MERGE.replace("<sql ", "<sql name='merge' ") + own + FAULT);
        run().fails("mended");
        assertThat(project.list(".etl").stream()
                        .filter(file -> file.endsWith(".journal"))
                        .flatMap(file -> project.read(".etl/" + file).lines())
                        .filter(line -> line.matches("(?i).*\\bbegun\\b.*")))
                .singleElement()
                .asString()
                .contains("own");
    }

    @Test
    void aDatabaseThatAVariableNamesIsFinishedToo() {
        define(
                "package.xml",
                "<variable name='name'/>" + DATABASE.replace("shop", "${name}") + "<set variable='name'>'shop'</set>"
                        + STAGE + FAULT + MERGE);
        failAndMend();
        run().succeeds();
        assertThat(rows()).containsExactly("1", "2");
        assertThat(query("select entry_name from tributary_state")).noneMatch(name -> name.contains("receipt"));
    }

    @Test
    void aFileThatWasLoadedIsOnlyMoved() {
        define("package.xml", LOOP.formatted(FAULT, ""));
        failAndMend();
        run().succeeds();
        assertThat(rows()).containsExactly("1", "2");
    }

    @Test
    void aFileThatHasChangedSinceItsLoadIsNotMovedUnread() {
        define("package.xml", LOOP.formatted(FAULT, ""));
        failAndMend();
        project.write("in/1.csv", "id\n10\n");
        run().fails("in/1.csv, which has changed since");
        run(Unfinished.RESTART).succeeds();
        assertThat(rows()).containsExactly("1", "2", "10");
    }

    @Test
    void aNewFileWithTheNameOfOneThatWasMovedIsLoaded() {
        define("package.xml", LOOP.formatted("", Gate.task("g")));
        cutOffAt("g");
        project.write("in/1.csv", "id\n10\n");
        resume().succeeds();
        run().succeeds();
        assertThat(rows()).containsExactly("1", "10");
    }

    @Test
    void aHandlerThatMayHaveUndoneTheLoadStopsTheNextRun() {
        define(
                "package.xml",
                LOOP.formatted(FAULT, "<on-failure><sql connection='db'>delete from t</sql></on-failure>"));
        failAndMend();
        run().fails("its on-failure may have undone that");
    }

    @Test
    void aFileThatAHandlerHasPutAwayIsDoneWith() {
        define(
                "package.xml",
                LOOP.formatted(FAULT, "<on-failure><move-file from='${file}' to='failed/'/></on-failure>"));
        failAndMend();
        assertThat(run().succeeds().log()).doesNotContain("finishing");
        assertThat(rows()).containsExactly("1", "2");
    }

    @Test
    void runsThatShareACalledPackageTakeTurns() {
        define("child.xml", DATABASE + STAGE + MERGE);
        try (Running first =
                project.start(Gate.task("g") + "<run-package package='child'/>").at("g")) {
            List<String> lines = new CopyOnWriteArrayList<>();
            Callable<Result> child = () -> project.call(
                    (request, log) -> Engine.run(request.paths(List.of(Path.of("child.xml"))), log.mapping(line -> {
                        lines.add(line);
                        return line;
                    })));
            Callable<Boolean> waits =
                    () -> lines.removeIf(line -> line.contains("Waiting for another run of child.xml"));
            try (Running cancelled = new Running(project, child).until("it waits", waits)) {
                cancelled.cancel().result().fails("cancelled");
            }
            try (Running second = new Running(project, child).until("it waits", waits)) {
                assertThat(rows()).isEmpty();
                first.open("g").result().succeeds();
                second.result().succeeds();
            }
        }
        assertThat(rows()).containsExactly("1");
    }
}
