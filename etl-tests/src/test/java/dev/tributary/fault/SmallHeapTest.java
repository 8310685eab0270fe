package dev.tributary.fault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Lopsided data, of more bytes than the 128 MB heap that it must pass through. */
@Tag("slow")
class SmallHeapTest {
    private static final long ROWS = 2_500_000;
    private static final long SUM = ROWS * (ROWS + 1) / 2;
    private static final String PAD = "-".repeat(50);

    private static Project project;

    @BeforeAll
    static void write(@TempDir Path folder) throws IOException {
        project = new Project(folder).write("few.csv", "key,few\n0,a\n7,b\n7,c\n9,d\n");
        try (java.io.Writer many = Files.newBufferedWriter(folder.resolve("many.csv"))) {
            many.write("key,id,text\n");
            for (long id = 1; id <= ROWS; id++) {
                many.write("7," + id + "," + PAD + id + "\n");
            }
        }
    }

    private static String many(String name, String order) {
        return "<csv-source name='" + name + "' path='many.csv' sorted-by='" + order
                + "'><column name='key' type='int32'/><column name='id' type='int64'/><column name='text'/></csv-source>";
    }

    /** Counts the rows whose text still belongs to their id, and adds up their ids. */
    private static String totals(String name, String components) {
        return "<dataflow>" + components + "<filter where='(DT_I8)SUBSTRING(text, 51, 9) == id'/>"
                + "<aggregate><column name='n'>count(*)</column><column name='ids'>sum(id)</column></aggregate>"
                + "<csv-destination path='out/" + name + "' header='false'/></dataflow>";
    }

    private static void run(String flows) throws IOException, InterruptedException {
        try (Forked run = new Forked(project, flows, "-Xmx128m")) {
            run.result().succeeds();
        }
        assertThat(project.list("tmp")).isEmpty();
    }

    private static void hasEveryRow(String name, int times) {
        assertThat(project.read("out/" + name)).as(name).isEqualTo(times * ROWS + "," + times * SUM + "\n");
    }

    @Test
    void oneKeyHasMillionsOfRowsOnEitherSide() throws Exception {
        String both = many("many", "key")
                + "<csv-source name='few' path='few.csv' sorted-by='key'><column name='key' type='int32'/><column name='few'/></csv-source>";
        run(totals("left", both + "<merge-join left='many' right='few' on='key' type='full'/>")
                + totals("right", both + "<merge-join left='few' right='many' on='key' type='full'/>")
                + totals(
                        "both",
                        many("a", "key") + many("b", "key") + "<merge-join left='a' right='b' on='key' type='semi'/>")
                + totals("sorted", many("a", "id") + "<sort by='key desc'/>"));
        hasEveryRow("left", 2);
        hasEveryRow("right", 2);
        hasEveryRow("both", 1);
        hasEveryRow("sorted", 1);
    }

    @Test
    void aMergeReadsSixtyFilesAtOnce() throws Exception {
        int rows = 60_000;
        try (java.io.Writer part = Files.newBufferedWriter(project.folder().resolve("part.csv"))) {
            for (int id = 0; id < rows; id++) {
                part.write(id + ",1,2,3,4,5\n");
            }
        }
        List<String> names =
                IntStream.range(0, 60).mapToObj(number -> "part" + number).toList();
        String source =
                "<csv-source name='%s' path='part.csv' header='false' sorted-by='id'><column name='id' type='int32'/>"
                        + "<column name='a'/><column name='b'/><column name='c'/><column name='d'/><column name='e'/></csv-source>";
        run("<dataflow>" + names.stream().map(source::formatted).collect(Collectors.joining())
                + "<merge inputs='" + String.join(", ", names)
                + "'/><aggregate><column name='n'>count(*)</column></aggregate>"
                + "<csv-destination path='out/merged' header='false'/></dataflow>");
        assertThat(project.read("out/merged")).isEqualTo(60 * rows + "\n");
    }

    @Test
    void aFewColumnsWaitWhileAnotherBranchReadsTheRestOfTheirRows() throws Exception {
        int rows = 100_000;
        try (java.io.Writer wide = Files.newBufferedWriter(project.folder().resolve("wide.csv"))) {
            for (int id = 0; id < rows; id++) {
                wide.write(id + ",123".repeat(200) + "\n");
            }
        }
        run("""
                <dataflow>
                  <csv-source path="wide.csv" header="false"/>
                  <sort name="all" by="column1"/>
                  <select name="few" columns="column1, column2"/>
                  <derive input="all"><column name="last">column201 + "4"</column></derive>
                  <sort name="again" by="column1" columns="column1, last"/>
                  <merge-join left="few" right="again"/>
                  <aggregate group-by="column2, last"><column name="n">count(*)</column></aggregate>
                  <csv-destination path="out/wide" header="false"/>
                </dataflow>
                """);
        assertThat(project.read("out/wide")).isEqualTo("123,1234," + rows + "\n");
    }

    @Test
    void aStreamSplitsAndRejoinsWithAllItsRowsOnOneBranch() throws Exception {
        String split = many("many", "id") + "<split name='s'><case name='none' when='id == 0'/></split>";
        run(
                totals(
                                "joined",
                                split
                                        + "<merge-join left='s.none' right='s.default' on='id' type='right' columns='right.*'/>")
                        + totals("merged", split + "<merge inputs='s.none, s.default'/>")
                        + totals("united", split + "<union-all inputs='s.none, s.default'/>")
                        + totals(
                                "looked-up",
                                split
                                        + "<lookup input='s.default' reference='s.none' on='id' columns='key as k' no-match='ignore'/>"));
        List.of("joined", "merged", "united", "looked-up").forEach(name -> hasEveryRow(name, 1));
    }
}
