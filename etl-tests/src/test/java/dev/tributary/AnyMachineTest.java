package dev.tributary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.engine.Outcome.Status;
import dev.tributary.testing.OtherJvm;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Real JVMs with odd locales, zones and charsets write the same bytes, or say what they cannot do. */
@Tag("slow")
class AnyMachineTest {
    private static final String COLUMNS = """
            <column name="ID" type="int32"/><column name="TITLE"/><column name="PRICE" type="decimal(12,2)"/><column name="RATIO" type="float64"/>
            <column name="DD" type="date"/><column name="TIME" type="time"/><column name="WALL" type="timestamp"/><column name="INSTANT" type="timestamptz"/>""";

    /** Days and hours that one of the zones below has skipped, or that older calendars count otherwise. */
    private static final String DATA = """
            id,title,price,ratio,dd,time,wall,instant
            1,Iıİi Zoë 東 😀,1234567.50,1.5E-7,2011-12-30,02:30,2011-12-30 12:00,2011-12-30 12:00Z
            2,ǅ ß istanbul,-0.01,1e21,4 April 1582,1:05 PM,2024-03-10 02:30:00.125,2024-11-03T01:30-02:30
            3,"ＩＳＴＡＮＢＵＬ, é",,0.1,1900-03-01,00:00,1582-10-10 00:00,1900-01-01 00:00+05:45
            """;

    private static final String PACKAGE = """
            <package>
              <jdbc-connection name="h2" url="jdbc:h2:./h2"/><jdbc-connection name="sqlite" url="jdbc:sqlite:sqlite.db"/>
              <dataflow>
                <csv-source name="IN" path="*.CSV">COLUMNS</csv-source>
                <derive>
                  <column name="a">UPPER(title) + LOWER(title) + MD5(title) + HEX(id + 9)</column>
                  <column name="b">FORMAT(price, '#,##0.00') + FORMAT(dd, 'EEE d MMMM yyyy ww') + FORMAT(instant, 'h:mm a') + FORMAT(ratio, '0.0%')</column>
                  <column name="c">CONCAT(DATEPART('wk', dd), DATEPART('dw', wall), DATEDIFF('hh', wall, instant), (DT_WSTR,40)instant, (DT_WSTR,40)ratio)</column>
                  <column name="d">CONCAT(DATEADD('MINUTE', 90, wall), TO_ZONE(instant, 'Asia/Tokyo'), cast(dd as TIMESTAMP), REGEX_MATCH(title, '(?i)Istanbul'))</column>
                </derive>
                <sort by="title" collation="ignore-case"/><csv-destination path="out/derived.csv"/>
                <sort input="IN" by="title" collation="und"/><csv-destination path="out/sorted.csv" encoding="UTF-16LE"/>
                <convert input="IN" name="bad" on-error="redirect"><column name="price" type="int32"/></convert><discard/>
                <csv-destination input="bad.error" path="out/errors.csv"/>
                <fixed-destination input="IN" path="out/fixed.txt"><column name="title" width="20"/><column name="price" width="12"/></fixed-destination>
                <excel-destination input="IN" path="out/book.xlsx" sheet="Liste é"/>
                <cache-destination input="IN" path="out/rows.cache"/>
                <jdbc-destination input="IN" connection="h2" table="items" create="true"/>
                <jdbc-destination input="IN" connection="sqlite" table="items" create="true"/>
              </dataflow>
              <sql connection="h2" file="update.sql"/>
              <dataflow>
                <excel-source path="out/book.xlsx" sheet="LISTE É">COLUMNS</excel-source><csv-destination path="out/book.csv"/>
                <excel-source path="out/book.xlsx"/><csv-destination path="out/book-as-text.csv"/>
                <jdbc-source connection="h2" table="ITEMS" order-by="title">COLUMNS</jdbc-source><csv-destination path="out/h2.csv"/>
                <jdbc-source connection="sqlite" table="ITEMS" order-by="title">COLUMNS</jdbc-source><csv-destination path="out/sqlite.csv"/>
                <jdbc-source connection="h2"><query>select cast(instant as timestamp) a, cast(wall as timestamp with time zone) b from items order by id</query></jdbc-source>
                <csv-destination path="out/h2-zones.csv"/>
                <xml-source path="data.xml" rows="/r/x"/><csv-destination path="out/xml.csv"/>
              </dataflow>
            </package>""".replace("COLUMNS", COLUMNS);

    @TempDir
    private Path folder;

    private Project project(String name) {
        return new Project(folder.resolve(name))
                .write("items.csv", DATA)
                .write("data.xml", "<r><x id='é'><title>東</title></x></r>")
                .write("update.sql", "update items set title = title || 'é'")
                .write("package.xml", PACKAGE);
    }

    private static Map<String, String> outputsOf(Project project) throws IOException {
        Map<String, String> outputs = new TreeMap<>();
        for (String file : project.list("out")) {
            outputs.put(
                    file, Files.readString(project.folder().resolve("out").resolve(file), StandardCharsets.ISO_8859_1));
        }
        return outputs;
    }

    private Map<String, String> outputsUnder(String system, String locale, String zone, String charset)
            throws Exception {
        Project project = project(locale);
        String[] tag = (locale + "--").split("-", -1);
        OtherJvm.run(
                        project,
                        List.of("package.xml"),
                        Map.of("LC_ALL", system, "TZ", zone),
                        "-Duser.language=" + tag[0],
                        "-Duser.country=" + tag[1],
                        "-Duser.variant=" + tag[2],
                        "-Duser.timezone=" + zone,
                        "-Dfile.encoding=" + charset)
                .get("package.xml")
                .succeeds();
        return outputsOf(project);
    }

    @Test
    void theLocaleZoneAndCharsetChangeNoByte() throws Exception {
        Project here = project("here");
        here.run("package.xml").succeeds();
        Map<String, String> expected = outputsOf(here);
        assertThat(here.read("out/book.csv"))
                .contains(
                        "Iıİi Zoë 東 😀,1234567.50,1.5E-7,2011-12-30,02:30:00,2011-12-30 12:00:00,2011-12-30 12:00:00+00:00");

        assertThat(outputsUnder("C", "th-TH-TH", "Pacific/Apia", "US-ASCII")).containsExactlyEntriesOf(expected);
        assertThat(outputsUnder("C.UTF-8", "de-DE", "Asia/Kathmandu", "windows-1252"))
                .containsExactlyEntriesOf(expected);
    }

    /** Java cannot name such files, or pass such text, in an ASCII locale. It must not pass over them, or write a ?. */
    @Test
    @EnabledOnOs(OS.LINUX)
    void whatAnAsciiLocaleCannotHoldIsRefused() throws Exception {
        Project project = new Project(folder).write("in/a.csv", "a\n1\n");
        // By way of a URI, since this JVM may be in such a locale too.
        Files.writeString(Path.of(URI.create(folder.toUri() + "in/%C3%A9.csv")), "a\n2\n");
        Map<String, String> tasks = Map.of(
                "read.xml", "<dataflow><csv-source path='in/é.csv'/><discard/></dataflow>",
                "glob.xml", "<dataflow><csv-source path='in/*.csv'/><discard/></dataflow>",
                "loop.xml", "<foreach-file path='in/*' variable='f'><log message='${f}'/></foreach-file>",
                "write.xml", "<dataflow><csv-source path='in/a.csv'/><csv-destination path='é.csv'/></dataflow>",
                "copy.xml", "<copy-file from='in/a.csv' to='é/'/>",
                "call.xml", "<run-package package='é.xml'/>",
                "database.xml", "<jdbc-connection name='db' url='jdbc:h2:./é'/><sql connection='db'>select 1</sql>",
                "argument.xml", "<exec program='true'><arg value='é'/></exec>",
                "setting.xml", "<exec program='true'><env name='A' value='é'/></exec>");
        tasks.forEach((name, children) -> project.write(name, "<package>" + children + "</package>"));

        Map<String, Result> results = OtherJvm.run(project, List.copyOf(tasks.keySet()), Map.of("LC_ALL", "C"));

        assertThat(results).allSatisfy((name, result) -> {
            assertThat(result.status()).as(result.log()).isNotEqualTo(Status.DONE);
            assertThat(result.log()).contains("UTF-8 locale").doesNotContain("\tat ");
        });
    }

    @Test
    void soIsAValueThatWasGarbledOnItsWayIn() {
        Map<String, String> garbled = Map.of("who", "Zo\uFFFD\uFFFD");
        Project project =
                new Project(folder).with(request -> request.properties(garbled).environment(garbled));
        project.runPackage("<parameter name='who'/><log message='${who}'/>").isInvalid("UTF-8 locale");
        project.runPackage("<log message='${env.who}'/>").isInvalid("UTF-8 locale");
    }
}
