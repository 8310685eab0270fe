package dev.tributary.component.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CompareTest {
    private static String flow(String attributes, String moreNewColumns) {
        return """
                <csv-source name="was" path="old.csv" sorted-by="k" empty-rows="keep">
                  <column name="k" type="int32"/><column name="n" type="decimal(5,1)"/><column name="t"/>
                </csv-source>
                <csv-source name="is" path="new.csv" sorted-by="k" empty-rows="keep">
                  <column name="k" type="int64"/><column name="n" type="int32"/><column name="t"/>%s
                </csv-source>
                <compare name="c" old="was" new="is" %s/>
                """.formatted(moreNewColumns, attributes)
                + Stream.of("new", "changed", "deleted", "same")
                        .map(output ->
                                "<csv-destination input='c.%1$s' path='out/%1$s' header='false'/>".formatted(output))
                        .collect(Collectors.joining());
    }

    private static Result run(Project project, String before, String after, String attributes) {
        return project.write("old.csv", "k,n,t\n" + before)
                .write("new.csv", "k,n,t\n" + after)
                .runFlow(flow(attributes, ""));
    }

    @Property(tries = 60, seed = "7")
    void agreesWithALoopOverTheKeys(@ForAll long seed) {
        Random random = new Random(seed);
        Map<String, String> files = new HashMap<>();
        int oldShare = random.nextInt(5);
        int newShare = random.nextInt(5);
        for (int id = 0; id < 80; id++) {
            String key = id == 0 ? "" : "" + id;
            List<String> was = values(random);
            List<String> is = values(random);
            String oldValues = was.get(0) + (was.get(0).isEmpty() ? "," : ".0,") + was.get(1);
            String newRow = key + "," + String.join(",", is);
            boolean inOld = random.nextInt(4) < oldShare;
            boolean inNew = random.nextInt(4) < newShare;
            files.merge("old.csv", inOld ? key + "," + oldValues + "\n" : "", String::concat);
            files.merge("new.csv", inNew ? newRow + "\n" : "", String::concat);
            if (inOld && inNew && !was.equals(is)) {
                String names = was.get(0).equals(is.get(0)) ? "t" : was.get(1).equals(is.get(1)) ? "n" : "\"n, t\"";
                files.merge("changed", newRow + "," + names + "," + oldValues + "\n", String::concat);
            } else if (inNew) {
                files.merge(inOld ? "same" : "new", newRow + "\n", String::concat);
            } else if (inOld) {
                files.merge("deleted", key + "," + oldValues + "\n", String::concat);
            }
        }
        try (Project project = Project.temporary().withRandomLimits(random)) {
            run(project, files.get("old.csv"), files.get("new.csv"), "").succeeds();
            for (String output : List.of("new", "changed", "deleted", "same")) {
                assertThat(project.read("out/" + output)).as(output).isEqualTo(files.getOrDefault(output, ""));
            }
        }
    }

    private static List<String> values(Random random) {
        return List.of(
                List.of("", "0", "7").get(random.nextInt(3)),
                List.of("", "\"\"", "a").get(random.nextInt(3)));
    }

    @Test
    void aRepeatedKeyStopsTheRunWhereverItIs() {
        try (Project project = Project.temporary().cramped()) {
            run(project, "1,1,a\n", "1,1,a\n2,1,a\n3,1,a\n3,1,a\n", "").fails("\"is\" has more than one row with k 3");
            run(project, ",1,a\n,2,a\n", "", "").fails("\"was\" has more than one row with k NULL");
            assertThat(project.list("out")).isEmpty();
        }
    }

    @Test
    void onlyTheChosenColumnsCount() {
        try (Project project = Project.temporary()) {
            for (String choice : List.of("ignore='t'", "columns='n'", "collation='ignore-case'")) {
                run(project, "1,1,a\n", "1,1,A\n", choice).succeeds();
                assertThat(project.read("out/same")).isEqualTo("1,1,A\n");
            }
        }
    }

    @Test
    void noColumnIsLeftOutSilently() {
        try (Project project = Project.temporary()) {
            project.validateFlow(flow("", "<column name='extra'/>")).isInvalid("only \"is\" has extra");
            project.validateFlow(flow("ignore='exrta'", "<column name='extra'/>"))
                    .isInvalid("Did you mean \"extra\"?");
            project.validateFlow(flow("ignore='old_n'", "<column name='old_n'/>"))
                    .isInvalid("old-prefix");
            project.validateFlow(flow("on='t'", "")).isInvalid("<sort input=\"was\" by=\"t\"/>");
        }
    }
}
