package dev.tributary.tools.preview;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.engine.Request;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PreviewTest {
    private static final String PEOPLE = """
            <csv-source name="people" path="people.csv" on-error="redirect">
              <column name="id" type="int32"/><column name="name"/>
            </csv-source>""";

    private final Project project = Project.temporary().write("people.csv", "id,name\n10,Zoë\n2,東京\nx,Bad\n3,\n");

    @AfterEach
    void close() {
        project.close();
    }

    private Result preview(String children, String component, String... values) {
        project.write("p.xml", "<package>" + children + "</package>");
        Map<String, String> parameters = Arrays.stream(values)
                .map(value -> value.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        Request request =
                new Request(project.folder()).paths(List.of(Path.of("p.xml"))).parameters(parameters);
        return Result.of(log -> Preview.show(request, component, 5, log));
    }

    private static String flow(String components) {
        return "<dataflow>" + components + "</dataflow>";
    }

    @Test
    void showsAlignedRowsWithTypesAndOrder() {
        assertThat(preview(flow(PEOPLE + "<sort name='sorted' by='id desc'/>"), "SORTED")
                        .succeeds()
                        .log())
                .isEqualTo("""
                        SORTED: 3 rows in all, sorted by id desc
                           id  name
                        int32  string
                        -----  ------
                           10  Zoë
                            3  NULL
                            2  東京
                        """);
        preview(flow(PEOPLE), "people.error").succeeds("1 row in all", "x,Bad");
    }

    @Test
    void textThatWouldMisleadIsQuoted() {
        project.write("people.csv", "id,name\n1,\"\"\n2,NULL\n3,\" a\"\n4,\"a\nb\u001b[2J\"\n");
        preview(flow(PEOPLE), "people").succeeds("1  \"\"", "2  \"NULL\"", "3  \" a\"", "\"a\\nb\\u001B[2J\"");
    }

    @Test
    void stopsBeforeTheRestIsRead() {
        project.write("n.csv", "n\n" + "1234567\n".repeat(300_000) + "bad\n");
        String source = "<csv-source name='n' path='n.csv'><column name='n' type='int32'/></csv-source>";
        preview(flow(source), "n").succeeds("the first 5 rows");
        preview(flow(source + "<sort by='n'/>"), "sort").fails("\"bad\" is not an int32");
    }

    @Test
    void runsNothingElseAndWritesNothing() {
        String tasks = "<parameter name='unused'/><delete-file path='people.csv'/>"
                + flow(PEOPLE + "<csv-destination columns='name as who' path='out/a.csv'/>"
                        + "<csv-source path='absent.csv'/><sort by='nothing' wrong='yes'/>");
        preview(tasks, "a.csv").succeeds("who", "Zoë");
        assertThat(project.folder().toFile().list()).containsExactlyInAnyOrder("p.xml", "people.csv");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdbc:h2:./db/new", "jdbc:sqlite:db/new.db"})
    void createsNoDatabase(String url) {
        String connection = "<jdbc-connection name='db' url='" + url + "'/>";
        preview(connection + flow("<jdbc-source name='t' connection='db' table='t'/>"), "t")
                .isInvalid("a preview creates none");
        for (String writer : List.of(
                "<jdbc-destination name='w' connection='db' table='t' create='true' on-error='redirect'/>",
                "<scd name='w' connection='db' table='t' create='true' key='id' type1='name' on-error='redirect'/>",
                "<sql-command name='w' connection='db' on-error='redirect'>DELETE FROM t WHERE id = :id</sql-command>")) {
            String tasks = connection + flow(PEOPLE + writer + "<select input='w.error' columns='id'/>");
            preview(tasks, "w").succeeds("Zoë");
            preview(tasks, "w.error").isInvalid("a preview writes nothing");
            preview(tasks, "select").isInvalid("a preview writes nothing");
        }
        assertThat(project.folder().resolve("db")).doesNotExist();
    }

    @Test
    void aQueryThatChangesRowsIsRefused() {
        String connection = "<jdbc-connection name='db' url='jdbc:h2:./db'/>";
        project.runPackage(connection + "<sql connection='db'>CREATE TABLE t (n INT); INSERT INTO t VALUES (7)</sql>")
                .succeeds();
        preview(
                        connection
                                + flow("<jdbc-source name='q' connection='db'><column name='n' type='int32'/>"
                                        + "<query>SELECT n FROM OLD TABLE (DELETE FROM t)</query></jdbc-source>"),
                        "q")
                .isInvalid("changes data with DELETE");
        preview(connection + flow("<jdbc-source name='t' connection='db' table='t'/>"), "t")
                .succeeds("1 row");
        preview(
                        connection.replace("./db", "./db;INIT=DELETE FROM t")
                                + flow("<jdbc-source name='t' connection='db' table='t'/>"),
                        "t")
                .isInvalid("would run the INIT");
    }

    @Test
    void saysHowToGiveALoopsVariable() {
        String files = "<foreach-file path='*.csv' variable='file'>"
                + flow("<csv-source path='${file}'/><derive><column name='from'>@[file.stem]</column></derive>")
                + "</foreach-file>";
        preview(files, "derive").isInvalid("A loop", "-Dfile=");
        preview(files, "derive", "file=people.csv").succeeds("Zoë     people");
        preview(files, "derive", "fille=people.csv").isInvalid("Did you mean \"file\"?");

        String rows = "<foreach-row variable='row'><rows>" + PEOPLE.replace("people\" path", "outer\" path")
                + "<discard input='outer.error'/>" + "<select input='outer' columns='id'/></rows>"
                + flow(PEOPLE + "<filter where='id == @[row.id] + 1'/>") + "</foreach-row>";
        preview(rows, "filter").isInvalid("-Drow.id=");
        preview(rows, "filter", "row.id=9").succeeds("1 row", "Zoë");
        preview(rows, "filter", "row.id=nine").isInvalid("-Drow.id: \"nine\" is not an int32");
    }

    @Test
    void saysHowToGiveATasksVariable() {
        String filter = flow(PEOPLE + "<filter where='id > @least'/>");
        preview("<variable name='least' type='int32'/>" + filter, "filter")
                .isInvalid("A task would set it", "-Dleast=");
        preview("<variable name='least' type='int32'/>" + filter, "filter", "least=5")
                .succeeds("1 row");
        preview("<variable name='least' type='int32' value='2'/>" + filter, "filter")
                .succeeds("has its first value", "2 rows");
        preview("<parameter name='least' type='int32'/>" + filter, "filter").isInvalid("Pass -Dleast=");
        preview("<copy-file from='people.csv' to='x.csv'/>" + flow("<csv-source path='x.csv'/>"), "x.csv")
                .fails("runs no earlier task");
    }

    @Test
    void showsNoPartOfASecret() {
        String secret = "s3cr3t".repeat(15);
        project.write("people.csv", "id,name\n1,is " + secret + "\n2,hunter22\n");
        String tasks =
                "<parameter name='key' secret='true'/><jdbc-connection name='db' url='jdbc:h2:mem:' password='hunter22'/>"
                        + flow(PEOPLE);
        assertThat(preview(tasks, "people", "key=" + secret).succeeds("is ***").log())
                .doesNotContain("s3cr", "hunter");
    }

    @Test
    void aWrongNameSaysWhatThereIs() {
        String two = "<dataflow name='a'>" + PEOPLE + "</dataflow><dataflow name='b'>" + PEOPLE + "</dataflow>";
        preview(two, "peeple").isInvalid("Did you mean \"people\"?");
        preview(two, "people").isInvalid("could be");
        preview(two, "b/people.error").succeeds("1 row");
        preview(two, "b/people.eror").isInvalid("It has: people, people.error");
        preview(flow(PEOPLE + "<sortt name='s'/>"), "s").isInvalid("Did you mean \"sort\"?");
    }
}
