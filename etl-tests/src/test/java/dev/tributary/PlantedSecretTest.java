package dev.tributary;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.mail.Mailbox;
import dev.tributary.testing.Awkward;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import dev.tributary.tools.preview.Preview;
import dev.tributary.tools.test.Tests;
import jakarta.mail.internet.MimeMessage;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each package fails over a secret, which a message could repeat escaped, encoded, cut or in capitals. */
@Tag("slow")
class PlantedSecretTest {
    private static final String SECRET = "Zq7k'Vw3x\"Hj9m\\Tb5r +&/é;Kc8n<Xd2p>%Fg6s-Ly4w";
    private static final String[] PARTS = SECRET.toLowerCase(Locale.ROOT).split("[^a-z0-9]+", -1);
    private static final String START =
            "<parameter name='key' secret='true'/><variable name='v'/><jdbc-connection name='db' url='URL'/>";
    private static final String ROW = "<csv-source path='a.csv'/><derive><column name='s'>@key</column></derive>";

    private static Mailbox mailbox;
    private Project project;

    @BeforeAll
    static void start() {
        mailbox = new Mailbox();
    }

    @AfterAll
    static void stop() {
        mailbox.close();
    }

    @BeforeEach
    void begin(@TempDir Path folder) {
        project = new Project(folder)
                .with(request -> request.properties(Map.of("key", SECRET))
                        .environment(Map.of("KEY", SECRET))
                        .report(Path.of("report")))
                .write("a.csv", "a\n1\n1\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<fail message='${key}'/>",
                "<set variable='v'>UPPER(@key)</set><fail message='${v}'/>",
                "<set variable='v'>(DT_WSTR,5)@key</set>",
                "<set variable='v'>REPLICATE('x', 190) + @key</set><set variable='v'>(DT_WSTR,5)(DT_I4)@v</set>",
                "<set variable='v'>REGEX_EXTRACT('a', @key + '(')</set>",
                "<set variable='v'>FORMAT(GETDATE(), @key)</set>",
                "<log message='${key}'/><copy-file from='${key}' to='b'/>",
                "<exec program='${key}'/>",
                "<send-mail connection='mail' from='a@example.com' to='${key}' subject='s'/>",
                "<dataflow><csv-source path='a.csv' encoding='${key}'/><discard/></dataflow>",
                "<dataflow>ROW<convert><column name='s' type='date'/></convert><discard/></dataflow>",
                "<dataflow>ROW<sort name='s' by='s'/><merge-join left='s' right='s' unique='left' columns='s'/><discard/></dataflow>",
                "<dataflow>ROW<csv-destination path='b.csv' encoding='US-ASCII'/></dataflow>",
                "<dataflow>ROW<excel-destination path='b.xlsx' sheet='${key}'/></dataflow>",
                "<jdbc-connection name='o' url='jdbc:h2:mem:;${key}'/><sql connection='o'>select 1</sql>",
                "<jdbc-connection name='o' url='jdbc:none:x?password=${env.KEY}'/><sql connection='o'>select 1</sql>",
                "<odata-connection name='o' url='${key}'/>"
            })
    void inOurMessages(String tasks) throws Exception {
        check(START.replace("URL", "jdbc:h2:mem:") + tasks);
    }

    static Stream<String> databases() {
        return Stream.of(
                        "jdbc:h2:./db",
                        "jdbc:sqlite:db",
                        System.getenv("ETL_TEST_POSTGRESQL"),
                        System.getenv("ETL_TEST_MARIADB"))
                .filter(Objects::nonNull);
    }

    @ParameterizedTest(name = "database {index}")
    @MethodSource("databases")
    void inTheMessagesOfADriver(String url) throws Exception {
        String start = START.replace("URL", Awkward.inXml(url));
        String table = "t" + UUID.randomUUID().toString().replace("-", "");
        project.runPackage(start
                        + "<sql connection='db'>create table %s(u varchar(300) unique, n int check (n = 1), s varchar(6) check (length(s) = 1))</sql>"
                                .formatted(table))
                .succeeds();
        for (String tasks : List.of(
                "<sql connection='db'>insert into T(u) values (:key); insert into T(u) values (:key)</sql>",
                "<set variable='v'>REPLICATE('x', 50) + @key</set><sql connection='db'>insert into T(u) values (:v); insert into T(u) values (:v)</sql>",
                "<sql connection='db'>insert into T(n) values (:key)</sql>",
                "<sql connection='db'>insert into T(s) values (:key)</sql>",
                "<set variable='v'>REPLICATE('x', 50) + @key</set><sql connection='db'>insert into T(u, n) values (:v, 2)</sql>",
                "<dataflow>ROW<jdbc-destination connection='db' table='T' columns='s as u'/></dataflow>",
                "<dataflow><jdbc-source connection='db' table='[${key}]'/><discard/></dataflow>")) {
            check(start + tasks.replaceAll("\\bT\\b", table));
        }
        project.runPackage(start + "<sql connection='db'>drop table " + table + "</sql>")
                .succeeds();
    }

    @Test
    void inAnEncodedUrl() throws Exception {
        String encoded = URLEncoder.encode(SECRET, UTF_8);
        check(START.replace("URL", "jdbc:h2:mem:")
                + "<fail message='%s %s %s'/>"
                        .formatted(encoded, encoded.replace("+", "%20"), encoded.toLowerCase(Locale.ROOT)));
    }

    @Test
    void inATestOrAPreview() {
        project.write(
                        "src/etl/p.xml",
                        "<package><parameter name='key' secret='true'/><dataflow>" + ROW
                                + "<derive name='d'><column name='t'>REPLICATE('x', 45) + s</column></derive><csv-destination name='out' path='b.csv'/></dataflow><fail message='${key}'/></package>")
                .write(
                        "src/test/etl/p.xml",
                        "<test package='p'><parameter name='key' value='" + Awkward.inXml(SECRET)
                                + "'/><file path='a.csv'>a\n1</file><expect at='out'>s\nx</expect><expect-file path='b.csv'>x</expect-file></test>");
        Result tested = project.call((request, log) ->
                        Tests.run(request, new Tests.Choice(List.of(), List.of(), Path.of("reports")), log))
                .fails("***");
        Result previewed = project.call((request, log) -> Preview.show(request, "d", 10, log))
                .succeeds("***");
        assertHidden(tested.log() + tested.errors() + previewed.log() + project.read("reports/TEST-etl.xml"));
    }

    private void check(String children) throws Exception {
        Result result = project.runPackage(
                mailbox.connection() + children.replace("ROW", ROW)
                        + "<on-failure><send-mail connection='mail' from='a@example.com' to='b@example.com' subject='${error.message}'>${error.message} ${run.summary}</send-mail></on-failure>");
        assertThat(result.errors()).as(result.log()).isNotEmpty();
        StringBuilder out = new StringBuilder(result.log() + result.errors());
        for (MimeMessage mail : mailbox.take()) {
            out.append(mail.getSubject()).append(mail.getContent());
        }
        assertHidden(out + project.read("report/index.html") + project.read("report/run.json"));
    }

    private static void assertHidden(String out) {
        assertThat(out.toLowerCase(Locale.ROOT)
                        .lines()
                        .filter(line -> Stream.of(PARTS).anyMatch(line::contains)))
                .isEmpty();
    }
}
