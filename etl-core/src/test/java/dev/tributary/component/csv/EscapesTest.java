package dev.tributary.component.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The exports here are spelled as PostgreSQL 15 and MariaDB 10.11 wrote them. */
@Tag("slow")
@net.jqwik.api.Tag("slow")
class EscapesTest {
    private static final String COLUMNS = "<column name='id' type='int32'/><column name='a'/><column name='b'/>";
    private static final String ROWS =
            "1,a\tb,\"line\nnext\r\"\n2,,\"\"\n3,\\N,C:\\temp\\\n4,\"\"\"é\",\"5\"\",\"\n,,\n";
    private static final String POSTGRESQL =
            "1\ta\\tb\tline\\nnext\\r\n2\t\\N\t\n3\t\\\\N\tC:\\\\temp\\\\\n4\t\"é\t5\",\n\\N\t\\N\t\\N\n";
    private static final String MYSQL =
            "1\ta\\\tb\tline\\\nnext\r\n2\t\\N\t\n3\t\\\\N\tC:\\\\temp\\\\\n4\t\"é\t5\",\n\\N\t\\N\t\\N\n";
    private static final String ENCLOSED =
            "1,\"a\tb\",\"line\nnext\\\r\"\r\n2,\\N,\"\"\r\n3,\"\\\\N\",\"C:\\\\temp\\\\\"\r\n4,\"\\\"é\",\"5\\\",\"\r\n\\N,\\N,\\N\r\n";

    private Project project;

    @BeforeEach
    void create(@TempDir Path folder) {
        project = new Project(folder);
    }

    private Result read(String text, String attributes, String columns) {
        return project.write("a.txt", text)
                .runFlow("<csv-source path='a.txt' %s>%s</csv-source><csv-destination path='out.csv' header='false'/>"
                        .formatted(Objects.toString(attributes, ""), columns));
    }

    private void assertReads(String text, String attributes, String expected) {
        read(text, "header='false' " + attributes, COLUMNS).succeeds();
        assertThat(project.read("out.csv")).isEqualTo(expected);
    }

    @Test
    void readsWhatTheDatabasesWrite() {

        for (int pass = 0; pass < 2; pass++, project.cramped()) {
            assertReads(POSTGRESQL + "\\.\n\n", "escape='postgresql'", ROWS);
            assertReads(MYSQL, "escape='mysql' quote='none'", ROWS);
            assertReads(MYSQL, "escape='mysql' quote='none' row-delimiter='\\n'", ROWS);
            assertReads(ENCLOSED, "escape='mysql' quote='\"' row-delimiter='\\r\\n'", ROWS);
            assertReads(ENCLOSED, "escape='mysql' quote='\"'", ROWS);
            assertReads("1\ta\n\nb\tc\r\n", "escape='mysql'", "1,\"a\n\nb\",c\n");
        }
    }

    @Test
    void eachDatabaseHasItsOwnLetters() {
        assertReads(
                "1\t\\101\\x42\\303\\251\\xz\t\\b\\f\\v\\Z\\0121", "escape='postgresql'", "1,ABéxz,\"\b\f\013Z\n1\"\n");
        assertReads("1\t\\101\\x42\t\\b\\f\\Z\\012", "escape='mysql'", "1,101x42,\bf\032\00012\n");
        assertReads("1\t\\351\tb", "escape='postgresql' encoding='ISO-8859-1'", "1,é,b\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            1\\t\\\\351\\tb             ~ escape='postgresql' ~ a.txt:[1,1] an escape gives bytes that are not valid UTF-8
            1\\ta\\tb\\n\\\\.\\n2\\ta\\tb ~ escape='postgresql' ~ a.txt:[2,1] \\. ends the data here
            1,"a","b"\\n                ~ escape='mysql'      ~ a.txt:[1,3] this field begins with a quote
            1\\ta\\\\\\nb\\tc\\nx\\t\\t ~ escape='mysql'      ~ a.txt:[3,1] column "id"
            1\\t\\\\N\\tb               ~                     ~ a.txt:[1,3] this looks like an escape
            1\\ta\\\\tb\\t\\\\N         ~ null='\\N'          ~ a.txt:[1,4] this looks like an escape
            1,"C:\\\\\\\\temp",b        ~                     ~ Set escape="mysql" or escape="postgresql"
            1\\ta\\tb\\\\\\nc           ~                     ~ a.txt:[1,6] this looks like an escape
            1\\ta\\\\\\tb\\tc           ~ delimiter='tab'     ~ a.txt:[1,4] this looks like an escape
            """)
    void namesThePlaceAndTheCause(String text, String attributes, String message) {
        read(text.translateEscapes(), "header='false' " + Objects.toString(attributes, ""), COLUMNS)
                .fails(message);
    }

    @Test
    void anExportIsNotReadAsPlainText() {
        for (String export : List.of(POSTGRESQL, MYSQL, ENCLOSED)) {
            read(export, "header='false' on-error='ignore'", COLUMNS).fails("Set escape=");
        }
        read("id,a,b\n" + ENCLOSED, "", COLUMNS).fails("Set escape=");
        read("id,a,b\n1,\"5\\\" nail\",b", "", COLUMNS).fails("set escape=\"mysql\" and quote='\"'");
    }

    @Test
    void theFirstEscapeMayBeFarDown() {
        for (String last : List.of("2\ta\\nb\tc\n", "\\N\ta\tb\n")) {
            read("1\ta\tb\n".repeat(50_000) + last, "header='false'", COLUMNS).fails("a.txt:[50001,", "Set escape=");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            \\t ~ C:\\temp\\new  ~
            \\t ~ \\\\nas\\temp  ~
            \\t ~ a\\n and \\d+  ~
            \\t ~ foo\\bar       ~
            \\t ~ CORP\\tom      ~
            \\t ~ ..\\test       ~
            \\t ~ %TEMP%\\new    ~
            \\t ~ docs\\new\\readme.txt ~
            \\t ~ a\\.b\\n       ~
            \\t ~ "{""p"":""C:\\\\x""}" ~
            \\t ~ a\\nb          ~ escape='none'
            ,   ~ a\\nb          ~
            ,   ~ \\N            ~
            """)
    void otherBackslashesAreText(String delimiter, String value, String attributes) {
        String between = delimiter.translateEscapes();
        read("a" + between + "b\n1" + between + value + "\n", attributes, "").succeeds();
        assertThat(project.read("out.csv")).isEqualTo("1," + value + "\n");
    }

    @Test
    void theEscapesOfJsonAreItsOwn() {
        assertReads("1\t{\"a\":\"x\\ny\"}\tb\n", "", "1,\"{\"\"a\"\":\"\"x\\ny\"\"}\",b\n");
        assertReads("1,\"{\"\"a\"\":\"\"x\\ny\"\"}\",b\n", "", "1,\"{\"\"a\"\":\"\"x\\ny\"\"}\",b\n");
        for (String exported : List.of(
                "{\"a\":\"x\\\\ny\"}",
                "{\\n \"a\": \"x\"\\n}",
                "one\\ntwo",
                "NOTE\\nsee below",
                "NOTE\\nsee\tb\n2\tone\\ntwo")) {
            read("1\t" + exported + "\tb\n", "header='false'", COLUMNS).fails("Set escape=");
        }
    }

    @Test
    void aValueMayEndWithABackslash() {
        assertReads("1\tlogs\\\tdata\\\n2\t\"a\\\"\tb\\\n", "", "1,logs\\,data\\\n2,a\\,b\\\n");
    }

    @Test
    void aFileMayHaveOnlyTheMarkForNull() {
        assertReads("1\t\\N\tb\n", "null='\\N'", "1,,b\n");
    }

    @Test
    void writesWhatTheDatabasesRead() {
        project.write("a.csv", "s,ok,bytes\n\"a\t\\\n\"\"\",true,0x00ff\n\"\",,\n")
                .runFlow("""
                <csv-source name="a" path="a.csv">
                  <column name="s"/><column name="ok" type="boolean"/><column name="bytes" type="binary"/>
                </csv-source>
                <csv-destination path="copy.txt" escape="postgresql" delimiter="tab" header="false"/>
                <csv-destination input="a" path="load.txt" escape="mysql" columns="s, ok" always-quote="s" header="false"/>
                """)
                .succeeds();
        assertThat(project.read("copy.txt")).isEqualTo("a\\t\\\\\\n\"\ttrue\t\\\\x00ff\n\t\\N\t\\N\n");
        assertThat(project.read("load.txt")).isEqualTo("\"a\\t\\\\\\n\\\"\",1\n\"\",\\N\n");
    }

    @Property(tries = 150, seed = "14")
    void whatIsWrittenReadsBack(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> pieces = List.of("a", "N", ".", "1", "é", "\\", "\t", "\n", "\r", ",", "|", "\"\"", " ", "\032");
        StringBuilder rows = new StringBuilder();
        for (int row = 0; row < 40; row++) {
            rows.append(row);
            for (int column = 0; column < 2; column++) {
                String value = random.ints(random.nextInt(5), 0, pieces.size())
                        .mapToObj(pieces::get)
                        .collect(Collectors.joining());
                rows.append(random.nextInt(6) == 0 ? "," : ",\"" + value + "\"");
            }
            rows.append("\n");
        }
        int kind = random.nextInt(3);
        String dialect = "escape='%s' delimiter='%s' row-delimiter='%s'"
                .formatted(
                        kind == 0 ? "postgresql" : "mysql",
                        List.of("tab", ",", "||").get(random.nextInt(3)),
                        random.nextBoolean() ? "lf" : "crlf");
        try (Project own = Project.temporary().withRandomLimits(random).write("a.csv", "id,a,b\n" + rows)) {
            own.runFlow("""
                    <csv-source name="a" path="a.csv" quote='"' escape="none"/><csv-destination path="plain.csv"/>
                    <csv-destination input="a" path="export.txt" %1$s %2$s/></dataflow><dataflow>
                    <csv-source path="export.txt" %1$s %3$s/><csv-destination path="again.csv"/>
                    """.formatted(dialect, kind == 2 ? "always-quote='a, b'" : "", kind == 2 ? "quote='\"'" : ""))
                    .succeeds();
            assertThat(own.read("again.csv")).isEqualTo(own.read("plain.csv"));
        }
    }
}
