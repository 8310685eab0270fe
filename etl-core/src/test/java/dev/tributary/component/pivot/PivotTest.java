package dev.tributary.component.pivot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PivotTest {
    private static final String LONG = """
            <csv-source path="in.csv" sorted-by="id">
              <column name="id" type="int32"/><column name="q" type="int32"/><column name="n" type="int32"/><column name="t"/>
            </csv-source>
            """;
    private static final String WIDE = """
            <csv-source path="in.csv" sorted-by="id">
              <column name="id" type="int32"/><column name="a" type="int32"/><column name="b" type="decimal(4,1)"/><column name="t"/>
            </csv-source>
            """;
    private static final String OUT = "<csv-destination path='out.csv'/>";

    @Property(tries = 40, seed = "8")
    void unpivotUndoesPivot(@ForAll long seed) {
        Random random = new Random(seed);
        String rows = IntStream.range(0, 120)
                .filter(cell -> random.nextInt(3) > 0)
                .mapToObj(cell ->
                        cell / 3 + "," + cell % 3 + "," + (random.nextBoolean() ? cell : "") + ",t" + cell + "\n")
                .collect(Collectors.joining("", "id,q,n,t\n", ""));
        String pivoted = "<column name='n%1$d' key='0%1$d' from='n'/><column name='t%1$d' key='%1$d' from='t'/>";
        String flow = LONG + "<pivot group-by='id' key='q'>" + forEachKey(pivoted) + "</pivot>"
                + "<unpivot key='q' key-type='int32' nulls='drop'>" + forEachKey(pivoted.replace("from", "into"))
                + "</unpivot>" + OUT;
        try (Project project = Project.temporary().withRandomLimits(random)) {
            project.write("in.csv", rows).runFlow(flow).succeeds();
            assertThat(project.read("out.csv")).isEqualTo(rows);
        }
    }

    private static String forEachKey(String template) {
        return IntStream.range(0, 3).mapToObj(template::formatted).collect(Collectors.joining());
    }

    @Test
    void aRepeatedOrUnknownKeyIsARowError() {
        String pivot =
                LONG + "<pivot name='p' group-by='id' key='q' value='n' keep='t as first' %s><column name='1'/></pivot>"
                        + OUT;
        try (Project project = Project.temporary().cramped()) {
            project.write("in.csv", "id,q,n,t\n1,1,5,a\n1,2,6,b\n1,3,6,b\n1,1,7,c\n2,,8,d\n");
            project.runFlow(pivot.formatted("")).fails("no <column> takes the key of the row with id 1, q 2");
            project.runFlow(pivot.formatted("no-match='ignore'")).fails("more than one row with id 1, q 1");
            project.runFlow(pivot.formatted("no-match='ignore' on-error='redirect'")
                            + "<csv-destination input='p.error' path='bad.csv' columns='t, error_code'/>")
                    .succeeds("rows with another key skipped");
            assertThat(project.read("out.csv")).isEqualTo("id,first,1\n1,a,5\n2,d,\n");
            assertThat(project.read("bad.csv")).isEqualTo("t,error_code\nc,duplicate\n");
        }
    }

    @Test
    void unpivotWidensAndTreatsNullsAsAsked() {
        Map<String, String> expected = Map.of(
                "keep", "1,x,a,\n1,x,B,2.5\n2,y,a,\n2,y,B,\n3,z,a,4.0\n3,z,B,\n",
                "drop", "1,x,B,2.5\n3,z,a,4.0\n",
                "keep-one", "1,x,B,2.5\n2,y,a,\n3,z,a,4.0\n");
        try (Project project = Project.temporary().cramped()) {
            project.write("in.csv", "id,a,b,t\n1,,2.5,x\n2,,,y\n3,4,,z\n");
            expected.forEach((nulls, rows) -> {
                project.runFlow(WIDE + "<unpivot columns='a, b as B' key='k' value='v' nulls='" + nulls + "'/>" + OUT)
                        .succeeds();
                assertThat(project.read("out.csv")).isEqualTo("id,t,k,v\n" + rows);
            });
        }
    }

    @Test
    void mistakesAreFoundBeforeTheRun() {
        String pivot = "<pivot group-by='%s' key='q' value='n'><column name='%s'/></pivot>" + OUT;
        String unpivot = "<unpivot columns='%s' key='k' value='v'/>";
        try (Project project = Project.temporary()) {
            project.validateFlow(LONG + pivot.formatted("t", "1")).isInvalid("by=\"t\"/>");
            project.validateFlow(LONG + pivot.formatted("id", "Jan")).isInvalid("the key \"Jan\" is not an int32");
            project.validateFlow(WIDE + unpivot.formatted("a, t") + OUT).isInvalid("t is a string");
            project.validateFlow(WIDE + unpivot.formatted("a, b as a") + OUT).isInvalid("two columns go into v");
            project.validateFlow(WIDE + unpivot.formatted("id, a")
                            + "<pivot group-by='k' key='t' value='v'><column name='x'/></pivot>" + OUT)
                    .isInvalid("that is not sorted");
        }
    }
}
