package dev.tributary.component.join;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.runtime.Limits;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MergeJoinTest {
    private static final String SOURCES = """
            <csv-source name="a" path="a.csv" sorted-by="k"><column name="k" type="int32"/><column name="l"/></csv-source>
            <csv-source name="b" path="b.csv" sorted-by="k"><column name="k" type="int64"/><column name="r"/></csv-source>
            """;
    private static final String OUT = "<csv-destination path='out.csv'/>";

    private Project project;

    @BeforeEach
    void writeInputs(@TempDir Path folder) {
        project = new Project(folder)
                .write("a.csv", "k,l\n,n\n,m\n1,a\n2,b\n")
                .write("b.csv", "k,r\n2,x\n2,y\n5000000000,z\n");
    }

    @Test
    void countsEachSidesUnmatchedRows() {
        project.runFlow(SOURCES + "<merge-join name='j' left='a' right='b' type='semi'/>" + OUT)
                .succeeds(
                        "4 rows  a -> j",
                        "1 row   j ->",
                        "left rows without a match: 3",
                        "right rows without a match: 1");
    }

    @Test
    void aSharedKeyIsWidenedAndFilledFromEitherSide() {
        project.runFlow(SOURCES
                        + "<merge-join left='a' right='b' type='full' columns='k, left.k as lk, right.k as rk'/>" + OUT)
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo("k,lk,rk\n,,\n,,\n1,1,\n2,2,2\n2,2,2\n5000000000,,5000000000\n");
    }

    @Test
    void bothStarsGiveTheKeyOnce() {
        project.runFlow(SOURCES + "<merge-join left='a' right='b' columns='right.*, left.*'/>" + OUT)
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo("r,k,l\nx,2,b\ny,2,b\n");
    }

    @Test
    void uniqueStopsAtARepeatedKeyButNotAtNulls() {
        project.runFlow(SOURCES + "<merge-join left='a' right='b' unique='left'/>" + OUT)
                .succeeds();
        project.runFlow(SOURCES + "<merge-join left='a' right='b' unique='left' nulls-equal='true'/>" + OUT)
                .fails("\"a\" has more than one row with k NULL");
        project.cramped()
                .runFlow(SOURCES + "<merge-join left='a' right='b' unique='both'/>" + OUT)
                .fails("package.xml:[4,1]", "\"b\" has more than one row with k 2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            inner | right.k as x | true
            left  | left.k as x  | true
            left  | right.k as x | false
            right | right.k as x | true
            right | left.k as x  | false
            full  | k as x       | true
            full  | left.k as x  | false
            full  | right.k as x | false
            """)
    void aKeyStaysInOrderOnlyWhereItAlwaysHasItsRow(String type, String columns, boolean inOrder) {
        Result result = project.validateFlow(
                SOURCES + "<merge-join name='j' left='a' right='b' type='%s' columns='%s'/>".formatted(type, columns)
                        + "<merge-join left='j' right='b' on='x = k'/>" + OUT);
        if (inOrder) {
            result.succeeds();
        } else {
            result.isInvalid("<sort input=\"j\" by=\"x\"/>");
        }
    }

    @Test
    void aSemiJoinHasNoRightColumns() {
        project.validateFlow(SOURCES + "<merge-join left='a' right='b' type='anti' columns='l, r'/>" + OUT)
                .isInvalid("only the left's columns");
    }

    @Test
    void sortKeysWithOtherNamesDoNotSayWhatToJoinOn() {
        project.validateFlow(SOURCES.replace("\"a.csv\" sorted-by=\"k\"", "\"a.csv\" sorted-by=\"k, l\"")
                        + "<merge-join left='a' right='b'/>" + OUT)
                .isInvalid("Name them with on=");
    }

    @Test
    void aStreamThatSplitsAndRejoinsSpillsWhatItCannotHold() {
        project.write(
                        "a.csv",
                        IntStream.range(0, 3000).mapToObj(row -> row + ",x\n").collect(joining("", "k,l\n", "")))
                .cramped()
                .runFlow("""
                        <csv-source name="a" path="a.csv" sorted-by="k"><column name="k" type="int32"/></csv-source>
                        <sort name="slow" by="k"/>
                        <merge-join name="j" left="a" right="slow" unique="both"/>
                        <discard/>
                        """)
                .succeeds("3,000 rows  j ->", "spilling");
        assertThat(project.list("tmp")).isEmpty();
    }

    @Test
    void theRowsOfAKeyAreLetGoOnceItHasPassed(@TempDir Path temp) {
        String rows = IntStream.range(0, 3000).mapToObj(row -> row / 6 + ",x\n").collect(joining());
        Result result = project.write("a.csv", "k,l\n" + rows)
                .write("b.csv", "k,r\n" + rows)
                .with(request -> request.limits(new Limits(32 << 10, 1, temp, 4, 256)))
                .runFlow(SOURCES + "<merge-join name='j' left='a' right='b'/><discard/>")
                .succeeds("18,000 rows  j ->");
        assertThat(result.log()).doesNotContain("spilling");
    }
}
