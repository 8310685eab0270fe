package dev.tributary.fault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.disk.LocalStorage;
import dev.tributary.testing.Gate;
import dev.tributary.testing.Running;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two runs on one output. The first is another process, as it is under a scheduler. */
@Tag("slow")
class TwoRunsTest extends FaultFixture {
    private static final String FIRST = lines(1, 20_000);
    private static final String SECOND = lines(50_001, 50_100);

    @BeforeEach
    void write() {
        project.write("first.csv", FIRST).write("second.csv", SECOND).write("out/a.csv", "0,old\n");
    }

    private Forked firstIsHeldWhile(String mode) throws IOException {
        return Forked.brief(project, flow(source("first.csv"), Gate.afterRows("first", 15_000), csv("out/a.csv", mode)))
                .at("first");
    }

    private static String second(String mode) {
        return flow(source("second.csv"), csv("out/a.csv", mode));
    }

    private void theOutputIs(String text) {
        assertThat(project.list("out")).containsExactly("a.csv");
        assertThat(project.read("out/a.csv").equals(text))
                .as("it has the right rows")
                .isTrue();
    }

    @Test
    void ofTwoThatReplaceTheLaterWins() throws Exception {
        try (Forked first = firstIsHeldWhile("replace")) {
            project.runPackage(second("replace")).succeeds();
            assertThat(project.read("out/a.csv")).isEqualTo(SECOND);
            Gate.open(project, "first");
            first.result().succeeds();
        }
        theOutputIs(FIRST);
    }

    @Test
    void twoThatAppendTakeTurnsAndAWaitCanBeCancelled() throws Exception {
        try (Forked first = firstIsHeldWhile("append")) {
            try (Running impatient = project.start(second("append"))) {
                impatient
                        .until("it waits", TwoRunsTest::aRunWaitsForItsTurn)
                        .cancel()
                        .result()
                        .fails("cancelled");
            }
            try (Running second = project.start(second("append"))) {
                second.until("it waits", TwoRunsTest::aRunWaitsForItsTurn);
                Gate.open(project, "first");
                second.result().succeeds();
            }
            first.result().succeeds();
        }
        theOutputIs("0,old\n" + FIRST + SECOND);
    }

    @Test
    void aRunThatIsKilledGivesUpItsTurn() throws Exception {
        try (Forked first = firstIsHeldWhile("append");
                Running second = project.start(second("append"))) {
            second.until("it waits", TwoRunsTest::aRunWaitsForItsTurn);
            first.kill();
            second.result().succeeds();
        }
        project.runPackage(second("append")).succeeds();
        theOutputIs("0,old\n" + SECOND + SECOND);
    }

    @Test
    void anAppendDoesNotUndoARunThatReplacedTheFile() throws Exception {
        try (Forked first = firstIsHeldWhile("append")) {
            project.runPackage(second("replace")).succeeds();
            Gate.open(project, "first");
            first.result().fails("something else changed it during the run");
        }
        theOutputIs(SECOND);
    }

    /** The test plays a run that has chosen the same free place, and gets there first. */
    @ParameterizedTest
    @SuppressWarnings("try")
    @CsvSource({"move-file,fail", "move-file,rename", "copy-file,fail", "copy-file,rename"})
    void twoNeverTakeOnePlace(String task, String ifExists) throws IOException {
        Closeable lock = new LocalStorage(FileSystems.getDefault())
                .lock(file("out/b.csv").toString());
        try (Running second =
                project.start("<%s from='second.csv' to='out/b.csv' if-exists='%s'/>".formatted(task, ifExists))) {
            try (lock) {
                second.until("it waits", TwoRunsTest::aRunWaitsForItsTurn);
                project.write("out/b.csv", "first");
            }
            if (ifExists.equals("fail")) {
                second.result().fails("out/b.csv already exists");
                assertThat(project.read("second.csv")).isEqualTo(SECOND);
                assertThat(project.list("out")).containsExactly("a.csv", "b.csv");
            } else {
                second.result().succeeds();
                assertThat(project.read("out/b (1).csv")).isEqualTo(SECOND);
            }
        }
        assertThat(project.read("out/b.csv")).isEqualTo("first");
    }

    @Test
    void loopsInSeveralProcessesLoseNothing() throws Exception {
        List<Forked> runs = new ArrayList<>();
        List<String> all = new ArrayList<>();
        try {
            for (int run = 0; run < 3; run++) {
                for (int pass = 0; pass < 40; pass++) {
                    all.add((run * 100 + pass) + ",x");
                    project.write("in" + run + "/" + pass + ".csv", all.get(all.size() - 1) + "\n");
                }
                runs.add(Forked.brief(
                        project,
                        Gate.task("go" + run) + "<foreach-file path='in" + run + "/*' variable='f'>"
                                + flow(source("${f}"), csv("out/all.csv", "append"))
                                + "<move-file from='${f}' to='done/same.csv' if-exists='rename'/></foreach-file>"));
            }
            IntStream.range(0, 3).forEach(run -> runs.get(run).at("go" + run));
            IntStream.range(0, 3).forEach(run -> Gate.open(project, "go" + run));
            for (Forked run : runs) {
                run.result().succeeds();
            }
        } finally {
            runs.forEach(Forked::close);
        }
        assertThat(project.read("out/all.csv").lines()).containsExactlyInAnyOrderElementsOf(all);
        assertThat(project.list("done").stream()
                        .map(name -> project.read("done/" + name).strip()))
                .containsExactlyInAnyOrderElementsOf(all);
        assertThat(project.list("out")).containsExactly("a.csv", "all.csv");
    }

    private static boolean aRunWaitsForItsTurn() {
        return aThreadIsIn("WriteLock.take(", "Thread.sleep(");
    }

    @Test
    void twoOnOneH2FileTakeTurnsAndAWaitCanBeCancelled() throws Exception {
        String db = "<jdbc-connection name='db' url='jdbc:h2:./shop'/>";
        String count = db
                + flow(
                        "<jdbc-source connection='db'><query>select count(*) n from t</query></jdbc-source>",
                        csv("n.csv", "replace"));
        try (Forked first = Forked.brief(
                        project,
                        db + "<sql connection='db'>create table t(id int)</sql>" + Gate.task("first")
                                + "<sql connection='db'>insert into t values (1)</sql>")
                .at("first")) {
            try (Running impatient = project.start(count)) {
                impatient
                        .until("it waits", () -> aThreadIsIn("connectOnceFree", "TaskThread.pause("))
                        .cancel()
                        .result()
                        .fails("cancelled");
            }
            try (Running second = project.start(count)) {
                second.until("it waits", () -> aThreadIsIn("connectOnceFree", "TaskThread.pause("));
                Gate.open(project, "first");
                second.result().succeeds("whose file another run or program holds");
            }
            first.result().succeeds();
        }
        assertThat(project.read("n.csv")).isEqualTo("1\n");
        assertThat(project.list("")).doesNotContain("shop.trace.db");
    }

    private static boolean aThreadIsIn(String... methods) {
        return Thread.getAllStackTraces().values().stream()
                .anyMatch(stack -> Arrays.stream(methods).allMatch(Arrays.toString(stack)::contains));
    }
}
