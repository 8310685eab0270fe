package dev.tributary.component.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.diagnostic.RowLimit;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class CsvSourceTest {
    private static final String COLUMNS = "<column name='id' type='int32'/><column name='name'/>";

    private Project project;

    @BeforeEach
    void create(@TempDir Path folder) {
        project = new Project(folder);
    }

    private Result read(String text, String attributes, String columns) {
        return project.write("a.csv", text.translateEscapes())
                .runFlow("<csv-source path='a.csv' %s>%s</csv-source><csv-destination path='out.csv'/>"
                        .formatted(Objects.toString(attributes, ""), columns));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            id,name\\r1,a\\r2,b                           ~
            id,name,\\n1,a\\n2,b,,\\n                     ~
            "Id" , Name\\n 1 , a\\n2, "b"\\n              ~
            sep=;\\nid;name\\n1;a\\n2;b\\n                ~
            A "title\\n\\nname\\tid\\na\\t1\\n  \\nb\\t2  ~
            id,name\\n1,a\\n2,b\\n\\32                    ~
            id,name\\n1,a\\n2,b\\nTotal: "2\\n,,\\n\\n    ~ skip-last='1'
            id,name\\n1,a\\n2,b\\n\\nTotal\\n             ~ skip-last='2'
            id,name\\nid,name\\n1,a\\n2,b                 ~ skip='1'
            id,name\\r\\n1,a;2,b;                         ~ row-delimiter=';' header-row-delimiter='\\r\\n' delimiter=','
            id,name\\r\\n1,a\\r\\n2,b\\r\\n               ~ row-delimiter='\\n'
            1§a\\n2§b                                     ~ header='false' delimiter='§'
            """)
    void readsFilesAsPeopleSaveThem(String text, String attributes) {
        for (int pass = 0; pass < 2; pass++, project.cramped()) {
            read(text, attributes, COLUMNS).succeeds();
            assertThat(project.read("out.csv")).isEqualTo("id,name\n1,a\n2,b\n");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            name,id\\n"é\\né",x                ~                    ~ a.csv:[3,4] column "id": "x" is not an int32
            id,name\\nn/a,a                    ~                    ~ set null="n/a"
            id,name\\n1,a,b                    ~                    ~ a.csv:[2,1] the row has 3 fields where 2 are expected
            id,name\\n1\\n                     ~ on-error='ignore'  ~ does not cover that
            id,name\\n1,"a"b                   ~                    ~ a.csv:[2,1] a field goes on after its closing quote
            id,name\\n1,"a\\n2,"b"\\n3,c       ~ on-error='ignore'  ~ a.csv:[2,3] a quote opens here and is never closed
            id,name,ID\\n1,a,2                 ~                    ~ "id" more than once
            id,nmae\\n1,a                      ~                    ~ If it is "nmae", set from to that
            1,a\\n2,b                          ~                    ~ set header="false"
            "id","name"\\n"1","a"              ~ delimiter=';'      ~ a.csv:[1,1] the header has "," between its names, but the delimiter is ";"
            T\\nid\\tname\\n1\\ta              ~ delimiter=','      ~ a.csv:[2,1] the header has "\\t" between its names
            "id"^"name"\\n"1"^"a"              ~                    ~ set delimiter="^"
            "1","a"                            ~ header='false' delimiter=';' ~ set delimiter=","
            "id,name\\n                        ~                    ~ the quotes in this row do not pair up
            i\\0d\\0                           ~                    ~ encoding="UTF-16LE"
            PK\\3\\4                           ~                    ~ a zip archive or a workbook
            id;name\\n1.234;a                  ~ on-error='ignore'  ~ Set locale
            id,name\\n2,a\\n1,b                ~ sorted-by='id'     ~ a.csv:[3,1] the rows are not sorted by id as claimed: id 1 comes after id 2
            id,name\\nx,a\\ny,b\\n3,c          ~ on-error='ignore' max-errors='1'   ~ a.csv:[3,1] column "id": "y" is not an int32. That makes 2 rows
            id,name\\nx,a\\n2,b\\n3,c          ~ on-error='ignore' max-errors='33%' ~ 1 of 3 rows have errors
            """)
    void namesThePlaceAndTheCause(String text, String attributes, String message) {
        read(text, attributes, COLUMNS).fails(message);
        assertThat(project.list(".")).containsExactly("a.csv", "package.xml");
    }

    @Test
    void aWrongDelimiterIsNamedWithoutDeclaredColumnsToo() {
        read("id;name\n1;a\n", "delimiter=','", "").fails("a.csv:[1,1] the header has \";\" between its names");
        read("\"id\";\"name\"\n", "delimiter=','", "").fails("set delimiter=\";\"");
    }

    @Test
    void aFieldPastTheLimitIsToldSo() {
        for (String quote : List.of("", "\"")) {
            read("id,name\n1," + quote + "x".repeat(RowLimit.BYTES + (2 << 20)) + quote + "\n2,b\n", "", COLUMNS)
                    .fails("a.csv:[2,", "longer than the limit of 16 MB. If a field really is that large");
        }
    }

    @Test
    void aRowDelimiterThatTheFileLacksIsNotAnEmptyFile() {
        read("id,name\n1,a\n2,b\n", "row-delimiter='|'", "").fails("row-delimiter is nowhere in it");
    }

    @Test
    void aDeclaredCrLfMakesABareLfDataUnlessTheFileHasOnlyThose() {
        read("id,name\r\n1,a\nb\r\n", "row-delimiter='CRLF'", "").succeeds();
        assertThat(project.read("out.csv")).isEqualTo("id,name\n1,\"a\nb\"\n");
        read("id,name\n1,a\n2,b\n", "row-delimiter='CRLF'", "").succeeds();
        assertThat(project.read("out.csv")).isEqualTo("id,name\n1,a\n2,b\n");
    }

    @Test
    void skipLastCountsARowOfSeveralLinesOnce() {
        String rows = "1,\"a\nb\"\n".repeat(20_000);
        String footer = "Total,2\nNote,\"first\n\nthird\n\"\n\n";
        project.write("a.csv", "id,name\n" + rows + footer);
        String flow =
                "<csv-source path='a.csv' skip-last='2'>" + COLUMNS + "</csv-source><csv-destination path='b.csv'/>";

        for (int seed = 0; seed < 3; seed++) {
            project.withRandomLimits(new Random(seed)).runFlow(flow).succeeds("dropped \"Total,2\\nNote");
            assertThat(project.read("b.csv")).isEqualTo("id,name\n" + rows);
        }
        project.write("a.csv", "id,name\n" + rows + "Total,\"" + "long\n".repeat(20_000) + "\"\n")
                .runFlow(flow)
                .fails("limit of 64 KB");
    }

    @Test
    void saysWhatSkipLastDropped() {
        read("id,name\n1,a\n2,b\n,\n", "skip-last='1'", COLUMNS).succeeds("skip-last dropped \"2,b\\n,\" from a.csv");
    }

    @Test
    void suggestsANumberTypeWhenDigitsAreOutOfOrderAsText() {
        read("id\n9\n10\n", "sorted-by='id'", "").fails("If a key is a number");
    }

    @Test
    void quotedTextIsNeverNull() {
        read(
                        "id,name,note\nNA,NA,  \n\"NA\",\"NA\",\" \"\n\"\",\"\", x ",
                        "null='NA' empty-rows='keep'",
                        COLUMNS + "<column name='note' trim='true'/>")
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo("id,name,note\n,,\n,NA,\"\"\n,\"\",x\n");
    }

    @Test
    void ignoreGivesNullAndCountsButSparesNoRequiredColumn() {
        read("id,name\nx,a\n2,b", "on-error='ignore'", COLUMNS).succeeds("bad values made NULL: 1");
        assertThat(project.read("out.csv")).isEqualTo("id,name\n,a\n2,b\n");
        read("id,name\n1,\n", "on-error='ignore'", "<column name='name' required='true'/>")
                .fails("a.csv:[2,3] column \"name\": it is required");
    }

    @Test
    void theErrorOutputSaysWhatAndWhere() {
        String flow =
                "<csv-source name='a' path='a.csv' on-error='redirect'><column name='n' type='string(2)'/></csv-source><discard/>"
                        + "<csv-destination input='a.error' path='out.csv'/>";
        project.write("a.csv", "n\néé\n\"a\"\"b\"\r\n").runFlow(flow).succeeds();
        assertThat(project.read("out.csv")).isEqualTo("""
                error_code,error_column,error_message,error_file,error_line,error_text
                truncation,n,\"""a""b"" has 3 characters, too many for a string(2)",a.csv,3,\"""a\"""\"b\"""
                """);
        project.write("a.csv", "n\nabc\n").runFlow(flow).fails("every row was rejected", "a.csv:[2,1]");
    }

    @Test
    void placesBytesThatAreNotInTheEncoding() {
        byte[] text = ("id,name\n" + "1,a\n".repeat(30_000) + "2,b\u0081\n").getBytes(StandardCharsets.ISO_8859_1);
        for (String encoding : List.of("UTF-8", "windows-1252")) {
            project.write("a.csv", text)
                    .runFlow("<csv-source path='a.csv' encoding='%s'/><discard/>".formatted(encoding))
                    .fails("a.csv:[30002,4] the bytes here are not valid " + encoding);
        }
    }

    @Test
    void refusesARowPastTheLimit() {
        read("id,name\n1,\"" + "é\n".repeat(7 << 20), "", COLUMNS)
                .fails("a.csv:[2,3] this row is longer than the limit of 16 MB", "quote");
        read("id,name\n1," + "é".repeat(20 << 20), "", COLUMNS)
                .fails("a.csv:[2,1] this row is longer than the limit of 16 MB");
    }

    @Test
    void withoutDeclaredColumnsItGivesAllAsText() {
        read("\nid;;name\n007;x;a", "", "").succeeds("the header on line 2 and \";\" between fields");
        assertThat(project.read("out.csv")).isEqualTo("id,column2,name\n007,x,a\n");
    }

    @Test
    void aGlobReadsInNameOrderAndLosesNoColumn() {
        String flow = "<csv-source path='in/**/*.csv' file-name-column='file'/><csv-destination path='out.csv'/>";
        project.runFlow(flow).fails("no file matches in/**/*.csv");
        project.write("in/b [1].CSV", "y,x\n2,b")
                .write("in/a/a.csv", "x,y\na,1")
                .write("in/.hidden.csv", "?")
                .write("in/~$lock.csv", "?");
        project.runFlow(flow).succeeds();
        assertThat(project.read("out.csv")).isEqualTo("x,y,file\na,1,in/a/a.csv\nb,2,in/b [1].CSV\n");
        project.write("in/c.csv", "x,y,z\n").runFlow(flow).fails("in/c.csv:[1,1] this file has 3 columns");
    }
}
