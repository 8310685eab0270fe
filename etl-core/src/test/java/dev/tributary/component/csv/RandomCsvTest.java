package dev.tributary.component.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.tributary.testing.Project;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;

/** Compares our reader and writer with FastCSV, with blocks that end anywhere. */
@Tag("slow")
class RandomCsvTest {
    private static final List<String> PIECES = List.of(
            "a",
            "bc",
            "-:}",
            "\t\u000E",
            "é",
            " ",
            ",",
            ";",
            "|",
            "\"",
            "\"\"",
            "\n",
            "\r\n",
            "\r",
            "é",
            "😀",
            "\t",
            "eight ch",
            "sixteen letters!");

    @Property(tries = 400, seed = "11")
    void readsAndWritesWhatFastCsvReads(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        int width = 2 + random.nextInt(4);
        // With few kinds of piece, most rows have no quotes and take the fast way.
        int pieces = 1 + random.nextInt(PIECES.size());
        char delimiter = ",;|".charAt(random.nextInt(3));
        StringBuilder text = new StringBuilder();
        for (int row = random.nextInt(60); row >= 0; row--) {
            text.append("id").append(row);
            for (int column = 1; column < width; column++) {
                // FastCSV takes a bare CR within quotes and the next LF for one line end, and so joins two rows.
                text.append(delimiter)
                        .append(randomField(random, delimiter, pieces).replaceAll("\r(?!\n)", "\n"));
            }
            text.append(
                    row == 0 && random.nextBoolean()
                            ? ""
                            : List.of("\n", "\r\n", "\r", "\n\n").get(random.nextInt(4)));
        }
        Charset encoding = List.of(UTF_8, UTF_8, StandardCharsets.UTF_16, Charset.forName("GB18030"))
                .get(random.nextInt(4));
        String columns = IntStream.range(0, width)
                .mapToObj(column -> "<column name='c" + column + "'/>")
                .collect(joining());
        try (Project project = Project.temporary()
                .withRandomLimits(random)
                .write("a.csv", text.toString().getBytes(encoding))) {
            project.runFlow(
                            "<csv-source name='a' path='a.csv' header='false' quote='\"' escape='none' delimiter='%s' encoding='%s'>%s</csv-source>"
                                            .formatted(delimiter, encoding, columns)
                                    + "<csv-destination path='out.csv' header='false'/>"
                                    + "<csv-destination input='a' path='odd.csv' delimiter='||' row-delimiter='|a\\n' quote=';'/></dataflow><dataflow>"
                                    + "<csv-source path='odd.csv' delimiter='||' row-delimiter='|a\\n' quote=';'>%s</csv-source>"
                                            .formatted(columns)
                                    + "<csv-destination path='again.csv' header='false'/>")
                    .succeeds();
            assertThat(fields(project.read("out.csv"), ',')).isEqualTo(fields(text.toString(), delimiter));
            assertThat(project.read("again.csv")).isEqualTo(project.read("out.csv"));
        }
    }

    @Property(tries = 100, seed = "12")
    void givesEachRejectedRowItsTrueLine(@ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder("note,n\n");
        StringBuilder expected = new StringBuilder();
        for (int row = 0; row < 50; row++) {
            boolean bad = row > 0 && random.nextInt(4) == 0;
            expected.append(bad ? text.toString().lines().count() + 1 + "\n" : "");
            text.append(randomField(random, ',', 1 + random.nextInt(PIECES.size())))
                    .append(bad ? ",x" : ",1")
                    .append(random.nextBoolean() ? "\n" : "\r\n\r\n");
        }
        try (Project project = Project.temporary().withRandomLimits(random).write("a.csv", text.toString())) {
            project.runFlow("""
                    <csv-source name="a" path="a.csv" on-error="redirect"><column name="n" type="int32"/></csv-source><discard/>
                    <csv-destination input="a.error" columns="error_line" header="false" path="out.csv"/>
                    """).succeeds();
            assertThat(project.read("out.csv")).isEqualTo(expected.toString());
        }
    }

    private static String randomField(Random random, char delimiter, int pieces) {
        String value = Stream.generate(() -> PIECES.get(random.nextInt(pieces)))
                .limit(random.nextInt(5))
                .collect(joining());
        boolean needsQuotes =
                value.startsWith("\"") || value.indexOf(delimiter) >= 0 || value.contains("\n") || value.contains("\r");
        return needsQuotes || random.nextInt(5) == 0 ? '"' + value.replace("\"", "\"\"") + '"' : value;
    }

    private static List<List<String>> fields(String text, char delimiter) throws IOException {
        try (CsvReader<CsvRecord> reader =
                CsvReader.builder().fieldSeparator(delimiter).ofCsvRecord(text)) {
            return reader.stream().map(CsvRecord::getFields).toList();
        }
    }
}
