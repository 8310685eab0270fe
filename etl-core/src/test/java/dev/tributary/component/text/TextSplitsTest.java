package dev.tributary.component.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import dev.tributary.testing.Result;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A file that is read in splits must give the rows, the lines and the failure that it gives when it is read whole. */
@Tag("slow")
class TextSplitsTest {
    private static final List<String> TEXTS = List.of(
            "plain",
            "",
            "5\" nail",
            "\"a,b\"",
            "\"two\nlines\"",
            "\"ends with a line end\r\n\"",
            "\"\n7,looks like a row\n8,\"\"x\"\"\n\"",
            "\"\"",
            "Zoë",
            "\",\"",
            "\"\n\n\n\"");

    private static final String DESTINATIONS = """
            <csv-destination input="in" path="out/good.csv"/>
            <csv-destination input="in.error" path="out/bad.csv"/>
            """;

    @TempDir
    Path folder;

    static LongStream seeds() {
        return LongStream.range(0, 40);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void delimitedRowsAreTheSame(long seed) {
        Random random = new Random(seed);
        String end = pick(random, List.of("\n", "\r\n", "\r", "<>"));
        String encoding = pick(random, List.of("UTF-8", "UTF-8", "windows-1252", "UTF-16LE", "UTF-16BE"));
        StringBuilder text = new StringBuilder(encoding.startsWith("UTF") && random.nextBoolean() ? "\uFEFF" : "");
        text.append(random.nextBoolean() ? "Études" + end : "")
                .append("id,note")
                .append(end);
        for (int row = 0; row < 60; row++) {
            String id = random.nextInt(12) == 0 ? "bad" : String.valueOf(row);
            text.append(id).append(',').append(pick(random, TEXTS)).append(end.repeat(random.nextInt(8) == 0 ? 3 : 1));
            text.append(seed % 10 == 9 && row == 50 ? "1,\"never closed" + end : "");
        }
        int footer = random.nextInt(3);
        text.append(("total, of all the rows above" + end).repeat(footer));
        Project project = new Project(folder).write("in.csv", text.toString().getBytes(Charset.forName(encoding)));

        compare(project, 8 + random.nextInt(150), """
                <csv-source name="in" path="in.csv" encoding="%s" skip-last="%s" on-error="redirect" %s>
                  <column name="id" type="int32"/><column name="note"/>
                </csv-source>
                """.formatted(
                        encoding, footer, end.equals("<>") ? "row-delimiter=\"&lt;>\"" : ""));
    }

    @Test
    void fixedRowsAreTheSame() {
        Project project = new Project(folder)
                .write("in.txt", "1  Zoë  \nx  Al   \n3  Łucja\n".repeat(20).getBytes(UTF_8));

        compare(project, 25, """
                <fixed-source name="in" path="in.txt" on-error="redirect">
                  <column name="id" type="int32" width="3"/><column name="name" width="5"/>
                </fixed-source>
                """);
    }

    @Test
    void anOrderIsCheckedAcrossEveryCut() {
        for (int bytes = 1; bytes < 14; bytes++) {
            Project project = new Project(folder).write("in.csv", "id\n1\n2\nx\n4\n3\n5\n6\n7\n");

            assertThat(compare(project, bytes, """
                    <csv-source name="in" path="in.csv" sorted-by="id" on-error="redirect"><column name="id" type="int32"/></csv-source>
                    """)).contains("in.csv:[6,1] the rows are not sorted by id as claimed");
        }
    }

    @Test
    void aCeilingHoldsForAllTheRowsAndNotForEachSplit() {
        Project project = new Project(folder).write("in.csv", "id\nx\ny\n" + "1\n".repeat(17) + "z\n");
        String source = """
                <csv-source name="in" path="in.csv" on-error="redirect" max-errors="%s"><column name="id" type="int32"/></csv-source>
                """;

        assertThat(compare(project, 2, source.formatted("15%"))).contains("3 rows  in.error");
        assertThat(compare(project, 2, source.formatted("14%"))).contains("3 of 20 rows have errors");
    }

    /** Returns the log. */
    private static String compare(Project project, int bytes, String source) {
        Result whole = project.runFlow(source + DESTINATIONS);
        List<String> expected = outputs(project);
        Result split = new Project(project.folder())
                .with(request -> request.engine("splits").properties(Map.of("split.bytes", String.valueOf(bytes))))
                .runFlow(source + DESTINATIONS);

        assertThat(split.errors()).isEqualTo(whole.errors());
        assertThat(outputs(project)).isEqualTo(expected);
        if (whole.errors().isEmpty()) {
            assertThat(split.log()).containsPattern("splits: ([2-9]|\\d\\d)");
        }
        return split.log();
    }

    private static List<String> outputs(Project project) {
        return project.list("out").stream()
                .map(file -> project.read("out/" + file))
                .toList();
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
