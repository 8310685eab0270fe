package dev.tributary.statestore;

import static dev.tributary.statestore.Nightly.TO_FILE;
import static dev.tributary.statestore.Nightly.TO_TABLE;
import static dev.tributary.statestore.Nightly.flow;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.engine.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** State that is lost, or left behind by a rename, never starts a second load; and a true first one is let through. */
class FirstLoadTest {
    private static final String LOOP = """
            <foreach-file name="each" path="in/*.csv" variable="file" once="true">
              <dataflow><csv-source path="${file}"><column name="id" type="int32"/></csv-source>%s</dataflow>
            </foreach-file>
            """;

    private Nightly nightly;

    @BeforeEach
    void begin(@TempDir Path folder) {
        nightly = new Nightly(folder.resolve("project"));
    }

    @ParameterizedTest
    @ValueSource(strings = {TO_FILE, TO_TABLE})
    void lostStateStopsTheRunUntilItIsReset(String to) {
        nightly.define("load", flow("a", to)).run().succeeds();
        nightly.loseState(to);
        nightly.run().fails("a has no state", "already has rows", "etl state src/etl/load.xml --reset a");
        assertThat(nightly.loaded(to)).isEqualTo("1");
        nightly.reset("a").succeeds("rows that come again are appended");
        nightly.run().succeeds();
        nightly.run().succeeds();
        assertThat(nightly.loaded(to)).isEqualTo("1 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {TO_FILE, TO_TABLE})
    void soDoesALoopsState(String to) {
        nightly.define("load", LOOP.formatted(to)).project.write("in/2.csv", "id\n2\n");
        nightly.run().succeeds();
        nightly.loseState(to);
        nightly.run().fails("each has no state", "--reset each");
        assertThat(nightly.loaded(to)).isEqualTo("1 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {TO_FILE, TO_TABLE})
    void aRenamedSourceTakesItsStateAlong(String to) {
        nightly.define("load", flow("a", to)).run().succeeds();
        nightly.define("load", flow("b", to)).project.write("in/2.csv", "id\n2\n");
        nightly.run().fails("--rename src/etl/load.xml:a=b");
        nightly.show().succeeds("load.xml:a has state, but is in no package");
        assertThat(nightly.rename("src/etl/load.xml:a=b").succeeds().log()).doesNotContain("in no package");
        nightly.run().succeeds();
        assertThat(nightly.loaded(to)).isEqualTo("1 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {TO_FILE, TO_TABLE})
    void soDoesARenamedPackage(String to) {
        nightly.define("load", flow("a", to)).run().succeeds();
        nightly.remove("src/etl/load.xml");
        nightly.define("sales/nightly", flow("a", to)).run().fails("a of src/etl/load.xml has left some behind");
        nightly.rename("load:a=a").succeeds();
        nightly.run().succeeds();
        assertThat(nightly.loaded(to)).isEqualTo("1");
    }

    @Test
    void aRenameIsNoticedThoughTheTargetHasBeenTakenAway() {
        nightly.define("load", flow("a", TO_FILE)).run().succeeds();
        nightly.remove("out");
        nightly.define("load", flow("b", TO_FILE)).run().fails("has left some behind");
    }

    @Test
    void aRenameIsNoticedThoughThePathHasChangedToo() {
        nightly.project.write("more/1.csv", "id\n2\n");
        String other = flow("other", "more/*.csv", TO_FILE);
        nightly.define("load", other + flow("a", TO_FILE)).run().succeeds();
        nightly.define("load", other + flow("b", "in/*.cs?", TO_FILE)).run().fails("already has rows", "--rename");
    }

    @Test
    void howAPackageIsChosenAndWhereTheProjectLiesChangeNothing(@TempDir Path elsewhere) throws IOException {
        nightly.define("sales/load", flow("a", TO_FILE)).run().succeeds();
        nightly.project.run("src/etl/sales").succeeds();
        nightly.project.run("./src/etl/sales/../sales/load.xml").succeeds();
        Path moved = Files.move(nightly.project.folder(), elsewhere.resolve("moved"));
        Nightly there = new Nightly(moved);
        there.run().succeeds();
        assertThat(there.loaded(TO_FILE)).isEqualTo("1");
    }

    @ParameterizedTest
    @ValueSource(strings = {TO_FILE, TO_TABLE})
    void severalSourcesMayFeedOneTarget(String to) {
        nightly.project.write("b/1.csv", "id\n2\n").write("c/1.csv", "id\n3\n");
        String two = flow("a", to) + flow("b", "b/*.csv", to);
        assertThat(nightly.define("load", two).run().succeeds().log()).doesNotContain("is new");
        nightly.define("load", two + flow("c", "c/*.csv", to)).run().succeeds("c is new, so it loads everything");
        assertThat(nightly.loaded(to)).isEqualTo("1 2 3");
    }

    @Test
    void resettingOneLostSourceDoesNotSpeakForAnother() {
        nightly.project.write("b/1.csv", "id\n2\n");
        nightly.define("load", flow("a", TO_FILE) + flow("b", "b/*.csv", TO_FILE))
                .run()
                .succeeds();
        nightly.loseState(TO_FILE);
        nightly.reset("a").succeeds();
        nightly.run().fails("b has no state");
    }

    @Test
    void sourcesOfOneNameAreToldApartByWhatTheyWrite() {
        String copy = "<csv-destination mode='append' path='out/copy.csv'/>";
        nightly.define("load", flow("a", TO_FILE) + flow("a", copy)).run().succeeds();
        nightly.run().succeeds();
        assertThat(nightly.project.read("out/copy.csv")).isEqualTo("id\n1\n");
        nightly.show().succeeds("a@out/all.csv", "a@out/copy.csv");
        nightly.define("load", flow("a", TO_FILE) + "\n" + flow("a", TO_FILE))
                .run()
                .isInvalid("a name of its own");
    }

    @Test
    void anotherTableDoesNotSilentlyMissTheEarlierRows() {
        nightly.define("load", flow("a", TO_TABLE.replace("log", "old"))).run().succeeds();
        nightly.define("load", flow("a", TO_TABLE)).run().fails("counts rows that went to table old");
        nightly.rename("a=a").succeeds();
        nightly.project.write("in/2.csv", "id\n2\n");
        nightly.run().succeeds();
        assertThat(nightly.loaded(TO_TABLE)).isEqualTo("2");
    }

    @Test
    void norDoesOneThatAParameterNames() {
        String load = "<parameter name='to' default='%s'/>" + flow("a", TO_TABLE.replace("log", "${to}"));
        nightly.define("load", load.replace("%s", "eu")).run().succeeds();
        nightly.define("load", load.replace("%s", "us")).run().fails("went to table eu, so table us would not");
        nightly.reset("a").succeeds();
        nightly.run().succeeds("new files: 1");
    }

    @Test
    void aFlowThatIsRunForEachTenantDoesNotGiveAllRowsToTheFirst() {
        String calls = """
                <run-package package="../one"><parameter name="to" value="eu"/></run-package>
                <run-package package="../one"><parameter name="to" value="us"/></run-package>
                """;
        String to = "<csv-destination mode='append' path='out/${to}.csv'/>";
        nightly.define("load", calls).define("../one", "<parameter name='to'/>" + flow("a", to));
        nightly.run().fails("with another value of to");
    }

    @Test
    void aLoopMaySendEachFileToATableOfItsOwn() {
        nightly.project.write("in/2.csv", "id\n2\n");
        String each = flow("a", "${file}", TO_TABLE.replace("log", "t${file.stem}"));
        nightly.define("load", "<foreach-file path='in/*.csv' variable='file'>" + each + "</foreach-file>");
        nightly.run().succeeds();
        assertThat(nightly.run().succeeds().log()).doesNotContain("new files: 1");
    }

    @Test
    void twoDatabasesThatDisagreeStopTheRun() {
        String both = TO_TABLE + "<jdbc-destination input='a' connection='other' table='log' create='true'/>";
        nightly.define("load", flow("a", both)).run().succeeds();
        nightly.run().succeeds();
        nightly.sql("other", "delete from tributary_state");
        nightly.run().fails("its databases disagree", "has none");
        assertThat(nightly.loaded(TO_TABLE)).isEqualTo("1");
        nightly.reset("a").succeeds();
        nightly.run().succeeds();
    }

    @Test
    void aLostWatermarkStopsOnlyTheFlowsThatUseIt() {
        String tasks = """
                <parameter name="fail" default="no"/>
                <variable name="n" type="int32" value="0" keep="true"/>
                <set variable="n">@n + 1</set>
                <dataflow><csv-source path="in/1.csv"/><csv-destination path="out/plain.csv"/></dataflow>
                <dataflow>
                  <csv-source path="in/1.csv"/>
                  <derive><column name="id">@n</column></derive>
                  %s
                </dataflow>
                <fail when="@fail == 'yes'" message="asked to"/>
                """.formatted(TO_FILE);
        nightly.define("load", tasks).project.write("out/plain.csv", "id\n9\n");
        nightly.project
                .call((request, log) -> Engine.run(request.parameters(Map.of("fail", "yes")), log))
                .fails("asked to");
        nightly.run().succeeds();
        nightly.loseState(TO_FILE);
        nightly.run().fails("n has no state", "out/all.csv already has rows");
    }
}
