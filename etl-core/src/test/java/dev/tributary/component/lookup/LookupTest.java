package dev.tributary.component.lookup;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.runtime.Limits;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LookupTest {
    private static final String SOURCES =
            "<csv-source name='known' path='known.csv'/>\n<csv-source name='in' path='in.csv'/>\n";
    private static final String OUT = "<csv-destination path='out.csv'/>";

    private Project project;

    @BeforeEach
    void writeData(@TempDir Path folder) {
        project = new Project(folder)
                .write("known.csv", "Code,Country\nin,India\nus,USA\n")
                .write("in.csv", "Id,Code\n1,us\n2,xx\n3,\n4,in\n");
    }

    private Result run(String attributes, String after) {
        return project.runFlow(
                SOURCES + "<lookup name='find' reference='known' on='Code' " + attributes + "/>" + OUT + after);
    }

    @Test
    void aRowWithoutAMatchStopsTheRunAndNothingIsWritten() {
        run("", "").fails("package.xml:[4,1]", "no row of \"known\" matches Code \"xx\" (row 2 of \"in\")", "no-match");
        assertThat(project.list(".")).doesNotContain("out.csv");
    }

    @Test
    void theErrorOutputSaysWhatWasNotFound() {
        for (String attribute : List.of("no-match='error'", "on-error='redirect'")) {
            run(attribute, "<csv-destination input='find.error' path='errors.csv'/>")
                    .succeeds();
            assertThat(project.read("errors.csv")).isEqualTo("""
                    Id,Code,error_code,error_column,error_message
                    2,xx,no-match,Code,"no row of ""known"" matches Code ""xx""\"
                    3,,no-match,Code,"no row of ""known"" matches Code NULL"
                    """);
        }
    }

    @Test
    void maxErrorsCapsTheRowsWithoutAMatch() {
        run("no-match='ignore' max-errors='2'", "").succeeds("rows without a match: 2");
        run("no-match='ignore' max-errors='1'", "").fails("more than max-errors=\"1\"");
        run("no-match='redirect' max-errors='49%'", "<discard input='find.no-match'/>")
                .fails("2 of 4 rows");
    }

    @Test
    void aConflictStopsOnlyARowThatMeetsIt() {
        project.write("known.csv", "Code,Country\nus,USA\nfr,France\nfr,Gaul\nus,USA\n");
        run("no-match='ignore'", "").succeeds("reference keys with rows that differ, which no row asked for: 1");
        project.write("in.csv", "Id,Code\n1,fr\n");
        run("", "").fails("several rows for Code \"fr\"", "Country \"France\" and Country \"Gaul\"", "duplicates");
        run("columns=''", "").succeeds();
        assertThat(project.read("out.csv")).isEqualTo("Id,Code\n1,fr\n");
    }

    @Test
    void aLanguageTagDecidesWhichTextsAreEqual() {
        project.write("known.csv", "Code,Country\nZ\u00fcrich,CH\n").write("in.csv", "Code\nZu\u0308rich\nZURICH\n");
        run("collation='de' no-match='ignore'", "").succeeds();
        assertThat(project.read("out.csv")).isEqualTo("Code,Country\nZu\u0308rich,CH\nZURICH,\n");
        run("collation='de-u-ks-level1'", "").succeeds();
        assertThat(project.read("out.csv")).isEqualTo("Code,Country\nZu\u0308rich,CH\nZURICH,CH\n");
    }

    @Test
    void mistakesAreFoundByValidation() {
        run("columns='Country as id'", "").isInvalid("\"in\" already has a column \"id\"");
        run("no-match='redirect'", "").isInvalid("nothing reads \"find.no-match\"");
        run("no-match='ignore' on-error='redirect'", "").isInvalid("disagree");
        run("max-errors='3'", "").isInvalid("max-errors does nothing");
        run("at='Id'", "").isInvalid("needs both at");
        run("at='Id' valid-from='Country'", "").isInvalid("Id is a string in \"in\", which cannot place a version");
        project.runFlow(SOURCES + "<lookup reference='in' on='Code'/>" + OUT + "<discard input='known'/>")
                .isInvalid("the component above is its reference");
    }

    @Test
    void everyOutputKeepsTheOrderOfTheInput() {
        project.cramped().runFlow(SOURCES + """
                <sort by='Id desc'/>
                <lookup name='find' reference='known' on='Code' no-match='redirect'/>
                <merge inputs='find, find.no-match'/>""" + OUT).succeeds();
        assertThat(project.read("out.csv")).isEqualTo("Id,Code,Country\n4,in,India\n3,,\n2,xx,\n1,us,USA\n");
    }

    @Test
    void aTimestampFindsTheVersionOfItsDay() {
        project.write("known.csv", "Code,From,To,Key\na,2024-01-01,2024-02-01,1\na,2024-02-01,,2\n")
                .write("in.csv", "Code,At\na,2023-12-31 23:59:59\na,2024-01-31 23:59:59.9\na,2024-02-01 00:00:00\n")
                .runFlow("""
                <csv-source name='known' path='known.csv'>
                  <column name='Code'/><column name='From' type='date'/><column name='To' type='date'/><column name='Key'/>
                </csv-source>
                <csv-source path='in.csv'><column name='Code'/><column name='At' type='timestamp'/></csv-source>
                <lookup reference='known' on='Code' at='At' valid-from='From' valid-to='To' no-match='ignore'/>
                """ + OUT)
                .succeeds();
        assertThat(project.read("out.csv"))
                .isEqualTo("Code,At,Key\na,2023-12-31 23:59:59,\na,2024-01-31 23:59:59.9,1\na,2024-02-01 00:00:00,2\n");
    }

    @Test
    void oneStreamIsBothInputAndReferenceAtAnyBudget() {
        int rows = 3000;
        project.write(
                "in.csv",
                IntStream.range(0, rows)
                        .mapToObj(id -> id + "," + id * 7 % rows + ",n" + id + "\n")
                        .collect(joining("", "Id,Boss,Name\n", "")));
        String expected = IntStream.range(0, rows)
                .mapToObj(id -> id + ",n" + id * 7 % rows + "\n")
                .collect(joining("", "Id,BossName\n", ""));
        for (long memory = 40_000; memory < 800_000; memory += memory / 3) {
            Limits limits = new Limits(memory, 2, project.folder().resolve("tmp"), 64, 2048);
            project.with(request -> request.limits(limits))
                    .runFlow("""
                    <csv-source name='staff' path='in.csv'/>
                    <lookup name='find' input='staff' reference='staff' on='Boss = Id' columns='Name as BossName'/>
                    <csv-destination path='out.csv' columns='Id, BossName'/>
                    <sort input='find' by='Name'/><discard/>
                    <sort input='find' by='Boss'/><discard/>""")
                    .succeeds(memory < 600_000 ? "spilling" : "done");
            assertThat(project.read("out.csv")).isEqualTo(expected);
        }
    }

    @Test
    void thousandsOfRowsMayMatchOneHugeAnswer() {
        project.write("known.csv", "Code,Country\na," + "x".repeat(1 << 20) + "\n")
                .write("in.csv", "Code\n" + "a\n".repeat(2500))
                .runFlow(SOURCES + "<lookup name='find' reference='known' on='Code'/><discard/>")
                .succeeds("2,500 rows  find");
    }
}
