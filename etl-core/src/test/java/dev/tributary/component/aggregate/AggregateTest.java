package dev.tributary.component.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.OtherJvm;
import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AggregateTest {
    @TempDir
    Path folder;

    private Result run(String type, String rows, String attributes, String... totals) {
        return new Project(folder)
                .cramped()
                .write("in.csv", "k,x\n" + rows.replace(' ', '\n'))
                .runFlow("""
                <csv-source path="in.csv"><column name="k"/><column name="x" type="%s"/></csv-source>
                <aggregate name="totals" %s>%s</aggregate>
                <csv-destination path="out.csv" header="false"/>%s
                """.formatted(
                                type,
                                attributes,
                                IntStream.range(0, totals.length)
                                        .mapToObj(at -> "<column name='c" + at + "'>" + totals[at] + "</column>")
                                        .collect(Collectors.joining()),
                                attributes.contains("redirect")
                                        ? "<csv-destination input='totals.error' path='bad.csv' columns='k, x, error_column'/>"
                                        : ""));
    }

    private String output() {
        return new Project(folder).read("out.csv").strip().replace('\n', ' ');
    }

    @Test
    void noRowsGiveOneRowOnlyWithoutKeys() {
        run("int32", "", "", "count(*)", "sum(x)", "count(distinct x)", "min(k)")
                .succeeds();
        assertThat(output()).isEqualTo("0,,0,");
        run("int32", "", "group-by='k'", "count(*)", "count(distinct x)").succeeds();
        assertThat(output()).isEmpty();
    }

    @Test
    void totalsWithoutKeysStayOneGroupHoweverOftenTheySpill() {
        String rows = IntStream.range(0, 5000)
                .mapToObj(row -> "k" + row + "," + row % 10)
                .collect(Collectors.joining(" "));
        run("int64", rows, "", "count(*)", "sum(x)", "max(k)", "count(distinct x)")
                .succeeds();
        assertThat(output()).isEqualTo("5000,22500,k999,10");
    }

    @Test
    void onlyTheResultHasToFit() {
        String most = "a," + Long.MAX_VALUE;
        run("int64", most + " a,5 a,-5", "group-by='k'", "sum(x)").succeeds();
        assertThat(output()).isEqualTo(most);
        run("int64", most + " a,1", "group-by='k'", "sum(x)")
                .fails("sum(x) for k \"a\" is beyond the range of an int64");
        String nines = "a," + "9".repeat(38) + " ";
        run("decimal(38,0)", nines.repeat(4) + nines.replace(",", ",-").repeat(3), "", "sum(x)")
                .succeeds();
        assertThat(output()).isEqualTo("9".repeat(38));
        run("decimal(38,0)", nines.repeat(4), "", "sum(x)").fails("beyond the range of a decimal(38,0)");
        run("float64", "a,1.5e308 a,1.5e308", "", "sum(x)").fails("beyond the range of a float64");
        run("float64", "a,1.5e308 a,1.5e308", "", "avg(x) == max(x)").succeeds();
        assertThat(output()).isEqualTo("true");
    }

    @Test
    void floatsHaveTheirOrderAndTheirInfinities() {
        run(
                        "float64",
                        "a,-2.5 a,-1.5 b,Infinity b,1 c,Infinity c,-Infinity",
                        "group-by='k'",
                        "min(x)",
                        "max(x)",
                        "sum(x)")
                .succeeds();
        assertThat(output()).matches("a,-2.5,-1.5,-4(.0)? b,1(.0)?,Infinity,Infinity c,-Infinity,Infinity,NaN");
    }

    @Test
    void aCollationDecidesEqualityAndTheFirstSpellingStays() {
        run(
                        "string",
                        "b,x A,Y B,X a,y c,q a,Z B,a",
                        "group-by='k' collation='ignore-case'",
                        "count(distinct x)",
                        "min(x)",
                        "max(x)")
                .succeeds();
        assertThat(output()).isEqualTo("A,2,Y,Z b,2,a,x c,1,q,q");
    }

    @Test
    void callsThatDifferOnlyInLetterCaseStayApart() {
        run("string", "a,x a,X a,X", "", "sum(x == 'x' ? 1 : 0)", "sum(x == 'X' ? 1 : 0)")
                .succeeds();
        assertThat(output()).isEqualTo("1,2");
    }

    @Test
    void aRowWhoseArgumentFailsIsARowError() {
        String rows = "a,2 a,0 b,0";
        run("int32", rows, "group-by='k'", "count(*)", "sum(10 / x)").fails("column \"c1\"");
        run("int32", rows, "group-by='k' on-error='ignore'", "count(*)", "sum(10 / x)")
                .succeeds();
        assertThat(output()).isEqualTo("a,2,5 b,1,");
        run("int32", rows, "group-by='k' on-error='redirect'", "count(*)", "sum(10 / x)")
                .succeeds();
        assertThat(output()).isEqualTo("a,1,5");
        assertThat(new Project(folder).read("bad.csv")).isEqualTo("k,x,error_column\na,0,c1\nb,0,c1\n");
    }

    @Test
    void aGroupWhoseColumnFailsIsNamed() {
        run("int32", "a,2 b,0", "group-by='k'", "count(*) / sum(x)").fails("column \"c0\" for k \"b\"");
    }

    @Test
    void mistakesAreFoundTogether() {
        run("int32", "", "", "sum(k)", "x + count(*)", "sum(max(x))", "max(y)")
                .isInvalid(
                        "sum(k) needs a number",
                        "a group has many values of x",
                        "max takes many rows",
                        "no column \"y\"");
    }

    @Tag("slow")
    @Test
    void anArgumentMayMakeMoreTextThanTheHeapHolds() throws IOException, InterruptedException {
        Project project =
                new Project(folder).write("in.csv", "x\n" + "b\n".repeat(2000)).write("long.xml", """
                        <package><dataflow>
                          <csv-source path="in.csv"><column name="x"/></csv-source>
                          <aggregate><column name="most">LEN(max(REPLICATE(x, 100000)))</column></aggregate>
                          <csv-destination path="out.csv" header="false"/>
                        </dataflow></package>
                        """);

        OtherJvm.run(project, List.of("long.xml"), Map.of(), "-Xmx96m")
                .get("long.xml")
                .succeeds();

        assertThat(output()).isEqualTo("100000");
    }

    @Test
    void orderedInputIsNotSpilled() {
        Project project = new Project(folder).cramped();
        project.write(
                "in.csv",
                IntStream.range(0, 500).mapToObj(key -> key + "\n").collect(Collectors.joining("", "k\n", "")));
        String flow = """
                <csv-source path="in.csv" %s><column name="k" type="int32"/></csv-source>
                <aggregate name="totals" group-by="k"><column name="n">count(*)</column></aggregate>
                <discard/>
                """;
        project.runFlow(flow.formatted("")).succeeds("spill");
        assertThat(project.runFlow(flow.formatted("sorted-by='k'")).succeeds().log())
                .doesNotContain("spill");
    }
}
