package dev.tributary;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One pair of rows out of order is found wherever it stands: in a batch, between two, or between two files. */
@Tag("slow")
class FalseOrderTest {
    private static final int ROWS = 12;
    private static final String COLUMN = "<column name='id' type='int32'/>";
    private static final String CONNECTION = "<jdbc-connection name='db' url='jdbc:h2:mem:'/>";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            csv   | path='in/*.csv'                                     |
            fixed | path='in/*.csv' skip='1'                            |
            xml   | path='rows.xml' rows='/all/row'                     |
            excel | path='rows.xlsx'                                    | <excel-destination path='rows.xlsx'/>
            cache | path='rows.cache'                                   | <cache-destination path='rows.cache'/>
            jdbc  | connection='db' table='t'                           | <jdbc-destination connection='db' table='t' create='true'/>
            """)
    void stopsAJoinWhateverTheSource(String kind, String attributes, String writer, @TempDir Path folder) {
        Project project = new Project(folder).cramped().write("few.csv", "id\n1\n");
        String tasks = CONNECTION
                + (writer == null
                        ? ""
                        : "<dataflow><csv-source path='in/*.csv'>" + COLUMN + "</csv-source>" + writer + "</dataflow>")
                // The other side ends at once, so a join that stopped reading early would miss the fault.
                + "<dataflow><csv-source name='few' path='few.csv' sorted-by='id'>" + COLUMN + "</csv-source>"
                + "<%s-source name='all' sorted-by='id' %s>%s</%1$s-source>".formatted(kind, attributes, COLUMN)
                + "<merge-join left='few' right='all' on='id'/><csv-destination path='out/joined.csv'/></dataflow>";

        for (int first = 1; first < ROWS; first++) {
            List<Integer> ids =
                    new ArrayList<>(IntStream.rangeClosed(1, ROWS).boxed().toList());
            Collections.swap(ids, first - 1, first);
            write(project, ids).runPackage(tasks).fails("id " + first + " comes after id " + (first + 1));
            assertThat(project.list("out")).isEmpty();
        }
        write(project, IntStream.rangeClosed(1, ROWS).boxed().toList())
                .runPackage(tasks)
                .succeeds();
        assertThat(project.read("out/joined.csv")).isEqualTo("id\n1\n");
    }

    private static Project write(Project project, List<Integer> ids) {
        return project.write("in/a.csv", linesOf(ids.subList(0, 7)))
                .write("in/b.csv", linesOf(ids.subList(7, ROWS)))
                .write(
                        "rows.xml",
                        ids.stream().map(id -> "<row id='" + id + "'/>").collect(joining("", "<all>", "</all>")));
    }

    private static String linesOf(List<Integer> ids) {
        return ids.stream().map(id -> id + "\n").collect(joining("", "id\n", ""));
    }
}
