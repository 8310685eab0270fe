package dev.tributary.component.compute;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComputeTest {
    private static final String SOURCE = """
            <csv-source name="a" path="a.csv" sorted-by="id"><column name="id" type="int32"/><column name="n" type="int32"/><column name="s"/></csv-source>
            """;
    private static final String OUT = "<csv-destination path=\"out.csv\"/>";

    private Project project;

    @BeforeEach
    void writeRows(@TempDir Path folder) {
        project = new Project(folder).cramped().write("a.csv", "id,n,s\n1,5,Ann\n2,0,ANN\n3,,31.01.2024\n4,20,\n");
    }

    @Test
    void everyExpressionReadsTheIncomingRow() {
        project.runFlow(SOURCE + "<derive><column name='id'>n</column><column name='n'>id</column></derive>" + OUT)
                .succeeds();
        assertThat(project.read("out.csv")).startsWith("id,n,s\n5,1,Ann\n0,2,ANN\n,3,");
    }

    @Test
    void aRowErrorNamesTheColumnAndTheValuesAndWritesNothing() {
        project.runFlow(SOURCE + "<derive><column name='q'>10 / n</column></derive>" + OUT)
                .fails("package.xml:[3,1] derive: column \"q\": `10 / n` divides by zero, given 10, 0. Correct it");
        assertThat(project.list(".")).doesNotContain("out.csv");
    }

    @Test
    void ignoreMakesOnlyTheBadValueNull() {
        project.runFlow(SOURCE + """
                <derive on-error="ignore"><column name="q">10 / COALESCE(n, 1)</column><column name="r">1</column></derive>
                <csv-destination columns="q, r" path="out.csv"/>""").succeeds("bad values made NULL");
        assertThat(project.read("out.csv")).isEqualTo("q,r\n2,1\n,1\n10,1\n0,1\n");
    }

    @Test
    void aPercentageOfErrorsIsCheckedAtTheEnd() {
        project.runFlow(SOURCE + "<filter where='10 / n > 0' on-error='ignore' max-errors='10%'/>" + OUT)
                .fails("1 of 4 rows");
    }

    @Test
    void convertParsesAndFormatsAndRejectsTheInputRow() {
        project.runFlow(SOURCE + """
                <convert name="c" locale="de-DE" on-error="redirect">
                  <column name="s" type="date"/>
                  <column name="text" from="id" type="string" format="0.0"/>
                </convert>
                <csv-destination columns="s, text" path="out.csv"/>
                <csv-destination input="c.error" columns="s, error_code, error_column" path="bad.csv"/>""").succeeds();
        assertThat(project.read("out.csv")).isEqualTo("s,text\n2024-01-31,\"3,0\"\n,\"4,0\"\n");
        assertThat(project.read("bad.csv"))
                .isEqualTo("s,error_code,error_column\nAnn,conversion,s\nANN,conversion,s\n");
    }

    @Test
    void textComparesByTheCollationAndAParameterStaysAValue() {
        project.runPackage("<parameter name='who' default=\"' or true or '\"/><dataflow>" + SOURCE
                        + "<filter where=\"s in ('ann', @who) and s == 'aNN'\" collation='ignore-case'/>" + OUT
                        + "</dataflow>")
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo("id,n,s\n1,5,Ann\n2,0,ANN\n");
    }

    @Test
    void validatesWithAParameterThatHasNoValueYet() {
        project.validatePackage("<parameter name='p'/><dataflow>" + SOURCE
                        + "<filter where='REGEX_MATCH(s, @p) and FORMAT(n, @p) == @p'/>" + OUT + "</dataflow>")
                .succeeds();
    }

    @Test
    void saysThatAColumnOfTheSameDeriveCannotBeRead() {
        project.validateFlow(SOURCE + """
                <derive>
                  <column name="net">n * 2</column>
                  <column name="gross">Net + 1</column>
                  <column name="own">own + 1</column>
                </derive>""" + OUT)
                .isInvalid(
                        "column \"gross\": \"net\" is made by this same <derive>, and expressions read the incoming row",
                        "there is no column \"own\"");
    }

    @Test
    void aBlankParameterBesideADateFailsOnlyTheRowsThatReachIt() {
        String flow = "<parameter name='since' default=''/><dataflow>" + SOURCE
                + "<filter where=\"%sDATEADD('day', id, '2024-01-01') >= @since\"/>" + OUT + "</dataflow>";
        project.runPackage(flow.formatted("")).fails("compares a timestamp with blank text");
        project.runPackage(flow.formatted("@since == '' or ")).succeeds();
        assertThat(project.read("out.csv")).hasLineCount(5);
    }

    @Test
    void reportsEveryMistakeAtItsOwnElement() {
        project.validateFlow(SOURCE + """
                <derive>
                  <column name="x">s * 2</column>
                  <column name="y">${n}</column>
                  <column name="z">n != id</column>
                  <column name="Z">@absent</column>
                  <column name="Z">1</column>
                </derive>""" + OUT)
                .isInvalid(
                        "[4,3] column \"x\": at character 1",
                        "[5,3] column \"y\"",
                        "[6,3] warning: column \"z\"",
                        "no parameter or variable \"absent\"",
                        "[8,3] column \"Z\": it is computed twice");
        project.validateFlow(SOURCE + "<filter where='n > ${least}'/>" + OUT).isInvalid("Write @name");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            true  | <filter name='t' where='n > 0'/>
            true  | <derive name='t'><column name='n'>0</column></derive>
            true  | <convert name='t'><column name='id' type='int64'/></convert>
            true  | <derive name='t'><column name='id'>cast(id as decimal(12,2))</column></derive>
            false | <derive name='t'><column name='id'>n</column></derive>
            false | <derive name='t'><column name='id'>(DT_I4)(id / 2.0)</column></derive>
            false | <convert name='t' on-error='ignore'><column name='id' type='decimal(1,0)'/></convert>
            """)
    void keepsTheOrderOnlyWhereItHolds(boolean kept, String transform) {
        Result result =
                project.validateFlow(SOURCE + transform + "<merge-join left='t' right='a' on='id' type='semi'/>" + OUT);
        if (kept) {
            result.succeeds();
        } else {
            result.isInvalid("<sort input=\"t\"");
        }
    }

    @Test
    void rowsThatMakeMuchTextAreTakenFewerAtATime() {
        project.runFlow(SOURCE + """
                <derive><column name="big">REPLICATE('x', 3000000 + id)</column></derive>
                <filter where="LEN(big + 'y') > 3000002"/>
                <csv-destination columns="id" path="out.csv"/>""").succeeds();
        assertThat(project.read("out.csv")).isEqualTo("id\n2\n3\n4\n");
    }

    @Property(tries = 15, seed = "5")
    void splitSendsEachRowToOneOutputInOrder(@ForAll long seed) {
        Random random = new Random(seed);
        boolean nullFails = random.nextBoolean();
        StringBuilder rows = new StringBuilder("id,n,s\n");
        Map<String, String> expected =
                new TreeMap<>(Map.of("early", "id\n", "small", "id\n", "default", "id\n", "error", "id\n"));
        for (int id = 0; id < 300; id++) {
            int n = random.nextInt(8) - 1;
            rows.append(id).append(',').append(n < 0 ? "" : n).append(",x\n");
            String output = id % 3 == 0
                    ? "early"
                    : n == 0 || (n < 0 && nullFails) ? "error" : n > 0 && 12 / n > 3 ? "small" : "default";
            expected.merge(output, id + "\n", String::concat);
        }
        try (Project own = Project.temporary().withRandomLimits(random).write("a.csv", rows.toString())) {
            own.runFlow(SOURCE + "<split name='by' on-error='redirect' null-condition='"
                            + (nullFails ? "error" : "false")
                            + "'><case name='early' when='id % 3 == 0'/><case name='small' when='12 / n > 3'/></split>"
                            + expected.keySet().stream()
                                    .map(name -> "<csv-destination input='by." + name + "' columns='id' path='" + name
                                            + ".csv'/>")
                                    .collect(joining()))
                    .succeeds();
            expected.forEach(
                    (name, ids) -> assertThat(own.read(name + ".csv")).as(name).isEqualTo(ids));
        }
    }
}
