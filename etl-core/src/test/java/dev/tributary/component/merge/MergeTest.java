package dev.tributary.component.merge;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MergeTest {
    private static final String OUT = "<csv-destination path='out.csv' header='false'/>";

    private record Row(Integer key, String text, int input) {}

    @Property(tries = 150, seed = "2027")
    void mergeIsAStableSortAndUnionAllIsAConcatenation(@ForAll long seed) {
        Random random = new Random(seed);
        boolean descending = random.nextBoolean();
        Comparator<Row> ascending = Comparator.comparing(Row::key, Comparator.nullsFirst(Comparator.naturalOrder()));
        Comparator<Row> order = descending ? ascending.reversed() : ascending;
        List<Row> all = new ArrayList<>();
        StringBuilder flow = new StringBuilder();
        List<String> names = new ArrayList<>();
        try (Project project = Project.temporary().withRandomLimits(random)) {
            for (int input = 0, inputs = 2 + random.nextInt(4); input < inputs; input++) {
                List<Row> rows = new ArrayList<>();
                for (int count = random.nextInt(40); rows.size() < count; ) {
                    rows.add(new Row(
                            random.nextInt(9) == 0 ? null : random.nextInt(20) - 9, input + "-" + rows.size(), input));
                }
                rows.sort(order);
                all.addAll(rows);
                names.add("in" + input);
                project.write(
                        input + ".csv",
                        rows.stream()
                                .map(row -> Objects.toString(row.key, "") + "," + row.text + "\n")
                                .collect(joining()));
                flow.append(
                        "<csv-source name='in%d' path='%d.csv' header='false' sorted-by='k %s'><column name='%s' type='%s'/><column name='t%d'/></csv-source>"
                                .formatted(
                                        input,
                                        input,
                                        descending ? "desc" : "",
                                        input == 1 ? "K" : "k",
                                        input == 1 ? "decimal(20,1)" : "int32",
                                        input % 2));
            }
            project.runFlow(flow
                            + "<merge inputs='%1$s'/>%2$s<union-all inputs='%1$s'/><csv-destination path='all.csv' header='false'/>"
                                    .formatted(String.join(", ", names), OUT))
                    .succeeds();
            assertThat(project.read("all.csv")).isEqualTo(united(all));
            all.sort(order);
            assertThat(project.read("out.csv")).isEqualTo(united(all));
        }
    }

    private static String united(List<Row> rows) {
        return rows.stream()
                .map(row -> (row.key == null ? "" : row.key + ".0")
                        + (row.input % 2 == 0 ? "," + row.text + "," : ",," + row.text) + "\n")
                .collect(joining());
    }

    private static Result run(Path folder, String first, String second, String component) {
        return new Project(folder)
                .write("a.csv", "x,y,z\n1,b,1\n")
                .write("b.csv", "x,y,z\n1,a,0\n")
                .runFlow(
                        "<csv-source name='a' path='a.csv' %s</csv-source><csv-source name='b' path='b.csv' %s</csv-source>%s%s"
                                .formatted(first, second, component, OUT));
    }

    @Test
    void theInputsMustBeInOneOrder(@TempDir Path folder) {
        String merge = "<merge inputs='a, b'/>";
        run(folder, ">", ">", merge).isInvalid("none of its inputs is sorted");
        run(folder, "sorted-by='x'>", ">", merge).isInvalid("Add <sort input=\"b\" by=\"x\"/>");
        run(folder, "sorted-by='x'>", "sorted-by='x desc'>", merge).isInvalid("but that is sorted by x desc");
        run(folder, "sorted-by='x' collation='ignore-case'>", "sorted-by='x'>", merge)
                .isInvalid("collation=\"ignore-case\"/>");
        run(folder, "sorted-by='x'>", "sorted-by='w'><column name='w' from='x'/>", merge)
                .isInvalid("has no column \"x\"");
        run(folder, "sorted-by='x, y'>", "sorted-by='x, z'>", merge).isInvalid("by=\"x, y\"");
        run(folder, "sorted-by='x'>", ">", "<discard/><merge inputs='a'/>").isInvalid("two or more");
    }

    @Test
    void byLeavesLaterKeysOut(@TempDir Path folder) {
        run(folder, "sorted-by='x, y'>", "sorted-by='x, y'>", "<merge inputs='a, b'/>")
                .succeeds();
        assertThat(new Project(folder).read("out.csv")).isEqualTo("1,a,0\n1,b,1\n");
        run(folder, "sorted-by='x, y'>", "sorted-by='x, z'>", "<merge inputs='a, b' by='x'/>")
                .succeeds();
        assertThat(new Project(folder).read("out.csv")).isEqualTo("1,b,1\n1,a,0\n");
    }

    @Test
    void typesThatDoNotWidenAreRefused(@TempDir Path folder) {
        run(folder, "><column name='x' type='int32'/>", ">", "<union-all inputs='a, b'/>")
                .isInvalid("x is an int32 in \"a\", but a string in \"b\"");
    }

    @Test
    void aStreamMayBeListedTwice(@TempDir Path folder) {
        run(folder, ">", ">", "<union-all inputs='a, b, a'/>").succeeds();
        assertThat(new Project(folder).read("out.csv")).isEqualTo("1,b,1\n1,a,0\n1,b,1\n");
    }
}
