package dev.tributary.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.engine.Engine;
import dev.tributary.engine.Request;
import dev.tributary.outline.RowTotals;
import dev.tributary.statestore.StateFolder;
import dev.tributary.testing.Gate;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import dev.tributary.testing.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest {
    private static final String COPY = """
            <csv-source path="in.csv"><column name="n" type="int32"/></csv-source>
            <filter where="n > 1"/><csv-destination path="out.csv"/>
            """;

    private Project project;
    private RunHistory history;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        project = new Project(folder).write("in.csv", "n\n1\n2\n3\n").with(Request::keepHistory);
        history = new RunHistory(new StateFolder(folder, Path.of(Request.STATE_FOLDER), null), "job");
    }

    private List<PastRun> runs() {
        return history.latest(run -> true, 5000).runs();
    }

    private Result listing(String... paths) {
        return project.call((request, log) -> Engine.history(
                request.paths(List.of(paths).stream().map(Path::of).toList()), 20, log));
    }

    @Test
    void hasTheOutcomeAndTheCommittedRowsOfEachRun() {
        project.runFlow(COPY).succeeds();
        project.write("in.csv", "n\n2\nx\n").runFlow(COPY).fails();
        project.runPackage("<lgo/>").isInvalid();
        assertThat(listing().succeeds().log().lines().skip(1))
                .satisfiesExactly(
                        line -> assertThat(line).matches(".* done +[\\d.]+ s +3 +2 .* package.xml"),
                        line -> assertThat(line).matches(".* failed .* 0 +0 .*stopped at package.xml:\\[1,10]"),
                        line -> assertThat(line).contains(" invalid "));
        listing("other.xml").succeeds("There is no such run");
    }

    @Test
    void eachEnvironmentHasItsOwn() {
        project.write("env/prod.properties", "").with(request -> request.env("prod"));
        project.runFlow(COPY).succeeds();
        listing().succeeds(" done ");
        project.with(request -> request.env(null));
        listing().succeeds("There is no such run", "For the runs of prod, add --env");
        project.with(request -> request.env("../x"));
        listing().isInvalid("cannot be an environment's name");
    }

    @Test
    void onlyRunsOfPackagesLeaveAnything() {
        project.validateFlow(COPY).succeeds();
        project.run("nowhere").isInvalid();
        project.with(request -> request.env("prdo")).runFlow(COPY).isInvalid();
        assertThat(project.folder().resolve(".etl")).doesNotExist();
    }

    @Test
    void aRunShowsAsRunningAndThenAsCancelled() {
        try (Running run = project.start(Gate.task("g")).at("g")) {
            assertThat(runs()).extracting(PastRun::outcome).containsExactly("running");
            run.cancel().result().fails();
        }
        assertThat(runs()).extracting(PastRun::outcome).containsExactly("cancelled");
    }

    @Test
    void aFileThatWasLetGoWithoutAnEndIsOfAKilledRun() throws IOException {
        try (RunFile file = history.create("two", Instant.now(), List.of("p.xml"))) {
            file.resume("one");
        }
        listing().succeeds("killed, resumed");
    }

    @Test
    void runsSideBySideAreAllKept() {
        project.write("p.xml", "<package><log message='x'/></package>");
        IntStream.range(0, 12).parallel().forEach(run -> project.run("p.xml").succeeds());
        assertThat(runs()).hasSize(12).allMatch(run -> run.outcome().equals("done"));
    }

    @Test
    void pruningKeepsTheLatestAndOlderTroubleAndOtherJobs() throws IOException {
        project.runFlow(COPY).succeeds();
        int count = RunHistory.KEPT + RunHistory.KEPT_TROUBLE + RunHistory.SLACK + 1;
        for (int run = 0; run < count; run++) {
            Instant started = Instant.parse("2020-01-01T00:00:00Z").plusSeconds(60L * run);
            try (RunFile file = history.create("r" + run, started, List.of("p.xml"))) {
                file.end(run < 250 ? "failed" : "done", Duration.ZERO, RowTotals.NONE, null);
            }
        }
        history.prune();
        List<PastRun> kept = history.latest(count);
        assertThat(kept).hasSize(RunHistory.KEPT + RunHistory.KEPT_TROUBLE);
        assertThat(kept.get(0).id()).isEqualTo("r" + (count - 1));
        assertThat(kept.subList(RunHistory.KEPT, kept.size()))
                .allMatch(run -> run.outcome().equals("failed"));
        assertThat(runs()).hasSize(kept.size() + 1);
    }

    @Test
    void noDamageFailsARunOrMakesUpAnOutcome() throws IOException {
        project.runFlow(COPY).succeeds();
        String name = ".etl/" + project.list(".etl").get(1);
        String whole = project.read(name);
        for (int length = 0; length < whole.length(); length++) {
            project.write(name, whole.substring(0, length));
            assertThat(runs()).allMatch(run -> run.outcome().equals("killed"));
        }
        for (String damaged :
                List.of("\0\0\0\n", whole.replace("format=1", "format=2"), whole.replace("read=", "read=x"))) {
            project.write(name, damaged).runFlow(COPY).succeeds();
            listing().succeeds("Passed over 1 record", " done ");
            assertThat(project.read(name)).isEqualTo(damaged);
        }
        PathUtils.deleteDirectory(project.folder().resolve(".etl"));
        project.write(".etl", "").runFlow(COPY).succeeds("This run is not in the history");
    }

    @Test
    void holdsNoMessageAndNoValue() {
        project.with(request -> request.parameters(Map.of("word", "hunter2")))
                .runPackage("<parameter name='word'/><fail message='${word}'/>")
                .fails("hunter2");
        assertThat(project.list(".etl"))
                .hasSize(2)
                .noneMatch(file -> project.read(".etl/" + file).contains("hunter2"));
    }

    @Test
    void opensTheFirstFormat() throws IOException {
        Path folder = Files.createDirectories(project.folder().resolve(".etl/_default/.history/job"));
        PathUtils.copyDirectory(Path.of("src/test/resources/state-1/history"), folder);
        assertThat(runs()).extracting(PastRun::outcome).containsExactly("failed", "done");
        assertThat(runs().get(1))
                .isEqualTo(new PastRun(
                        "20270102T085457Z-118a0dba",
                        Instant.parse("2027-01-02T08:54:57.720Z"),
                        "done",
                        List.of("src/etl/orders.xml"),
                        null,
                        Duration.ofMillis(237),
                        new RowTotals(2, 2),
                        null));
    }
}
