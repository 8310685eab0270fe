package dev.tributary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.runtime.Limits;
import dev.tributary.script.Output;
import dev.tributary.script.Row;
import dev.tributary.script.RowScript;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A fault that is met after the source says where its row began. */
@Tag("slow")
class OriginsTest {
    private static final String COLUMNS = "<column name='id' type='int32'/><column name='n'/><column name='note'/>";
    private static final String A = "<csv-source name='a' path='a.csv'>" + COLUMNS + "</csv-source>";
    private static final String B = "<csv-source name='b' path='b.csv'>" + COLUMNS + "</csv-source>";
    private static final String CONVERT = "<convert><column name='n' type='int32'/></convert><discard/>";

    private Project project;

    @BeforeEach
    void writeFiles(@TempDir Path folder) {
        project = new Project(folder)
                .write("a.csv", "id,n,note\n9,5,\"two\nlines\"\n\n7,6,x\n3,seven,é€\n1,8,z\n")
                .write("b.csv", "id,n,note\n1,1,p\n9,2,q\n3,3,r\n7,4,s\n");
    }

    private static void names(Result result, String origin) {
        result.fails();
        assertThat(result.errors()).first().asString().contains(" The row is from " + origin + ".");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                CONVERT,
                "<filter where='id != 9'/>" + CONVERT,
                "<select columns='n'/><derive><column name='m'>cast(n as int32)</column></derive><discard/>",
                "<filter where='cast(n as int32) > 0'/><discard/>",
                "<split name='s'><case name='small' when='5 > id'/></split><discard input='s.default'/><select input='s.small' columns='n'/>"
                        + CONVERT,
                "<assert that='id != 3'/><discard/>",
                "<aggregate><column name='total'>sum(cast(n as int32))</column></aggregate><discard/>",
                "<convert name='c' on-error='redirect' max-errors='0'><column name='n' type='int32'/></convert><discard/><discard input='c.error'/>",
                "<convert name='c' on-error='redirect' max-errors='1%'><column name='n' type='int32'/></convert><discard/><discard input='c.error'/>",
                "<convert name='c' on-error='redirect'><column name='n' type='int32'/></convert><discard/><select input='c.error' columns='n'/>"
                        + CONVERT,
                "<sort by='id'/>" + CONVERT,
                "<sort by='note desc' distinct='true' columns='n'/>" + CONVERT,
                B + "<union-all inputs='b, a'/><sort by='id'/>" + CONVERT,
                "<sort name='x' by='id'/>" + B + "<sort name='y' by='id'/><merge inputs='y, x'/>" + CONVERT,
                "<sort name='x' by='id'/>" + B + "<sort name='y' by='id'/><merge-join left='x' right='y' type='semi'/>"
                        + CONVERT,
                B
                        + "<filter name='some' where='id != 3'/><lookup input='a' reference='some' on='id' columns=''/><discard/>"
            })
    void namesTheLineOnEveryWay(String steps) {
        names(project.runFlow(A + steps), "a.csv:[6,1]");
        names(project.cramped().runFlow(A + steps), "a.csv:[6,1]");
    }

    static Stream<Arguments> joins() {
        String sorted = "<sort name='x' input='a' by='id'/><sort name='y' input='b' by='id'/>";
        return Stream.of(
                Arguments.of(
                        sorted + "<merge-join left='x' right='y' columns='left.n'/>", "a.csv:[6,1] and b.csv:[4,1]"),
                Arguments.of(
                        sorted + "<merge-join left='y' right='x' columns='right.n'/><sort by='n'/>",
                        "b.csv:[4,1] and a.csv:[6,1]"),
                Arguments.of(
                        sorted
                                + "<filter name='z' where='id != 3'/><merge-join left='z' right='x' type='full' columns='right.n'/>",
                        "a.csv:[6,1]"),
                Arguments.of(
                        "<select name='ids' input='b' columns='id'/><lookup input='ids' reference='a' on='id' columns='n'/>",
                        "b.csv:[4,1] and a.csv:[6,1]"),
                Arguments.of(
                        "<union-all name='twice' inputs='a, a'/><select name='ids' input='b' columns='id'/><lookup input='ids' reference='twice' on='id' columns='n'/>",
                        "b.csv:[4,1] and a.csv:[6,1]"));
    }

    @ParameterizedTest
    @MethodSource("joins")
    void namesEachSideOfAJoinedRow(String steps, String origin) {
        names(project.runFlow(A + B + steps + CONVERT), origin);
        names(project.cramped().runFlow(A + B + steps + CONVERT), origin);
    }

    @Test
    void namesTheRowThatRepeatsAKey() {
        project.write("b.csv", "id,n,note\n3,1,p\n9,2,q\n3,3,r\n");
        names(
                project.runFlow(
                        A + "<sort name='x' by='id'/>" + B
                                + "<sort name='y' by='id'/><merge-join left='x' right='y' unique='right' columns='id'/><discard/>"),
                "b.csv:[4,1]");
    }

    @Test
    void namesTheGroupAfterAnAggregateOrAPivot() {
        String totals = A + "<aggregate group-by='id'><column name='n'>max(n)</column></aggregate>";
        names(
                project.runFlow(totals + "<select columns='n, id as key'/><sort by='n'/>" + CONVERT),
                "an aggregate's group with key 3");
        names(project.runFlow(totals + "<select columns='n'/>" + CONVERT), "an aggregate");
        names(
                project.runFlow(A
                        + "<sort by='id'/><pivot group-by='id' key='note' value='n' no-match='ignore'><column name='n' key='é€'/></pivot>"
                        + CONVERT),
                "a pivot's group with id 3");
    }

    @Test
    void namesTheElementOfAnXmlFile() {
        project.write("a.xml", "<rows>\n<row><n>1</n></row>\n  <row><n>2</n></row><row><n>x</n></row>\n</rows>");
        names(
                project.runFlow("<xml-source path='a.xml' rows='/rows/row'><column name='n'/></xml-source>" + CONVERT),
                "a.xml:[3,22]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<csv-destination path='out.csv' encoding='ISO-8859-1'/>",
                "<csv-destination path='out.csv' columns='n' quote='none' delimiter='v'/>",
                "<fixed-destination path='out.txt'><column name='n' width='2'/></fixed-destination>",
                "<fixed-destination path='out.txt' encoding='US-ASCII'><column name='id' width='2'/><column name='short' width='2'/></fixed-destination>",
                "<derive><column name='long'>REPLICATE(n, 10000)</column></derive><excel-destination path='out.xlsx'/>",
                "<jdbc-destination connection='db' table='t' columns='id, n'/>",
                "<jdbc-destination connection='db' table='checked' columns='id'/>",
                "<jdbc-destination connection='db' table='t' columns='id'/><jdbc-destination input='rows' connection='db' table='checked' columns='id'/>",
                "<sql-command connection='db'>INSERT INTO checked VALUES (:id)</sql-command>",
                "<scd connection='db' table='t' columns='id, n' key='id' type1='n'/>",
                "<scd connection='db' table='known' columns='id, n' key='id' fixed='n'/>",
                "<script class='dev.tributary.OriginsTest$Parses'><column name='m' type='int32'/></script><discard/>",
                "<script class='dev.tributary.OriginsTest$Widens'><column name='m' type='float64'/></script><discard/>"
            })
    void namesTheLineThatADestinationOrAScriptRefuses(String steps) {
        String tables = "<jdbc-connection name='db' url='jdbc:h2:mem:origins'/><sql connection='db'>DROP ALL OBJECTS;"
                + " CREATE TABLE t (id INT, n VARCHAR(2)); CREATE TABLE checked (id INT CHECK (id != 3));"
                + " CREATE TABLE known AS SELECT 3 AS id, CAST('other' AS VARCHAR(9)) AS n</sql>";
        String flow = (steps.contains("'db'") ? tables : "") + "<dataflow>" + A
                + "<derive><column name='short'>LEFT(note, 1)</column></derive><sort name='rows' by='id'/>" + steps
                + "</dataflow>";
        names(project.runPackage(flow), "a.csv:[6,1]");
        names(project.cramped().runPackage(flow), "a.csv:[6,1]");
    }

    public static class Parses implements RowScript {
        @Override
        public void process(Row row, Output output) {
            output.add().set("m", Integer.valueOf(row.get("n", String.class)));
        }
    }

    public static class Widens implements RowScript {
        @Override
        public void process(Row row, Output output) {
            output.add().set("m", (1L << 53) + ("seven".equals(row.get("n")) ? 1 : 2));
        }
    }

    @Test
    void namesTheRowOfOtherSources() {
        project.runFlow(
                        A
                                + "<excel-destination path='a.xlsx' sheet='Data'/><cache-destination input='a' path='a.cache'/>")
                .succeeds();
        names(project.runFlow("<excel-source path='a.xlsx'/>" + CONVERT), "a.xlsx:[4,1] sheet \"Data\", row 4");
        names(project.runFlow("<cache-source path='a.cache'/>" + CONVERT), "a.cache:[3,1]");
        project.write("a.txt", " 1\n 2\n x\n");
        names(
                project.runFlow("<fixed-source path='a.txt'><column name='n' width='2'/></fixed-source>" + CONVERT),
                "a.txt:[3,1]");
        names(
                project.runPackage(
                        "<jdbc-connection name='db' url='jdbc:h2:mem:origins'/><sql connection='db'>DROP ALL OBJECTS;"
                                + " CREATE TABLE t (n VARCHAR(9)); INSERT INTO t VALUES ('1'), ('x')</sql>"
                                + "<dataflow><jdbc-source connection='db' table='t'/><sort by='n desc'/>" + CONVERT
                                + "</dataflow>"),
                "table t:[2,1]");
    }

    @Test
    void carriesNothingTowardsStepsThatCannotFailOnARow() {
        project.write("a.csv", "id,n,note\n" + "1,2,x\n".repeat(100_000))
                .with(request ->
                        request.limits(Limits.of(1 << 18, 1, project.folder().resolve("tmp"))));
        assertThat(spilled(A + "<sort by='id'/><filter where='id > 0'/><csv-destination path='out.csv'/>"))
                .isLessThan(spilled(A + "<sort by='id'/>" + CONVERT));
    }

    private double spilled(String steps) {
        return Double.parseDouble(
                project.runFlow(steps).succeeds().log().replaceFirst("(?s).*spilling ([\\d.]+) MB.*", "$1"));
    }

    /** Keys repeat on both sides, so groups of them reach over batches and are spilled too. */
    @Test
    void neverNamesAWrongLineHoweverRowsAreBatchedAndSpilled() {
        for (int seed = 0; seed < 40; seed++) {
            Random random = new Random(seed);
            int badFile = random.nextInt(3);
            int badRow = random.nextInt(60);
            int badKey = random.nextInt(5);
            String place = "";
            for (int file = 0; file < 3; file++) {
                StringBuilder text = new StringBuilder("id,n,note\n");
                for (int row = 0; row < 60; row++) {
                    text.append(random.nextInt(8) == 0 ? "\n" : "");
                    boolean isBad = file == badFile && row == badRow;
                    place = isBad
                            ? "in/" + file + ".csv:[" + (text.toString().lines().count() + 1) + ",1]"
                            : place;
                    text.append(isBad ? badKey + ",bad" : random.nextInt(5) + "," + row)
                            .append(random.nextInt(4) == 0 ? ",\"a\nb\"\n" : ",c\n");
                }
                project.write("in/" + file + ".csv", text.toString());
            }
            project.write("b.csv", "id,n,note\n" + "0,0,x\n1,0,x\n2,0,x\n3,0,x\n4,0,x\n".repeat(3));
            names(
                    new Project(project.folder())
                            .withRandomLimits(random)
                            .runFlow("<csv-source path='in/*.csv'>" + COLUMNS + "</csv-source><sort name='x' by='id'/>"
                                    + B
                                    + "<sort name='y' by='id'/><merge-join left='y' right='x' columns='right.n'/><sort by='n'/>"
                                    + CONVERT),
                    "b.csv:[" + (badKey + 2) + ",1] and " + place);
        }
    }
}
