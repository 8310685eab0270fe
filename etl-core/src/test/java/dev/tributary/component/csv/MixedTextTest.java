package dev.tributary.component.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.runtime.Limits;
import dev.tributary.testing.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Files of unlike styles meet in one stream, so that values are written into the text of another file and read back.
 * The result must be that of sources which keep no text, as those with {@code short-rows="pad"} do not.
 */
@Tag("slow")
class MixedTextTest {
    /** The first {@code tidy} values of a column are spelled as we write them. */
    private record Kind(String type, int tidy, List<String> values) {
        Kind(String type, int tidy, String... values) {
            this(type, tidy, List.of(values));
        }
    }

    private static final List<Kind> KINDS = List.of(
            new Kind("int32", 2, "7", "-2147483647", "-2147483648", "2147483648", "NA", " 4"),
            new Kind("int64", 2, "0", "-9", "-9223372036854775808", "9223372036854775807", "x"),
            new Kind("decimal(18,18)", 1, "", "0.999999999999999999", "-0.000000000000000001", "0", "1"),
            new Kind("decimal(3,3)", 2, "0.123", "-0.001", ".5", "1"),
            new Kind("decimal(38,0)", 2, "1", "9".repeat(38), "-" + "9".repeat(38), "9".repeat(60), "-0"),
            new Kind("decimal(38,38)", 1, "0." + "9".repeat(38), "-0." + "0".repeat(37) + "1", "0"),
            new Kind(
                    "float64",
                    3,
                    "-0",
                    "0.001",
                    "10000000",
                    "4.9e-324",
                    "1.7976931348623157e308",
                    "1e21",
                    "-inf",
                    "nan"),
            new Kind("date", 2, "0001-01-01", "9999-12-31", "20240131", "2023-02-29"),
            new Kind("time", 2, "00:00:00", "23:59:59.9999999", "1:02", "12:00:00.10"),
            new Kind("timestamp", 2, "0001-01-01 00:00:00", "9999-12-31 23:59:59.9999999", "2024-01-31"),
            new Kind("timestamptz", 1, "1969-12-31 23:59:59.5+00:00", "0001-01-01T00:00:00Z", "9999-12-31T23:59:59Z"),
            new Kind("boolean", 2, "true", "false", "Y", "0"),
            new Kind("uuid", 1, "01234567-89ab-cdef-0123-456789abcdef", "01234567-89AB-CDEF-0123-456789ABCDEF"),
            new Kind("binary", 1, "", "0x", "0x00FF", "0x2c22"),
            new Kind("string(3)", 3, "ééé", "a,b", "'", "long", " a ", "NA"),
            new Kind("string", 8, "a", "b;c", "\"", "it's", "d,\"e\"", "\r", "f\n", "=1\t", " g", "NA", " "));

    private static final List<String> OUTPUTS = List.of("united", "sorted", "merged", "joined", "found");

    @TempDir
    private Path folder;

    static LongStream seeds() {
        return LongStream.range(0, 30);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void keptTextChangesNothing(long seed) {
        Random random = new Random(seed);
        check(new Project(folder).withRandomLimits(random), 30, random);
    }

    @Test
    void norInTheLargerBatchesOfAnAmpleBudget() {
        Limits ample = Limits.of(2L << 30, 2, folder.resolve("tmp"));
        check(new Project(folder).with(request -> request.limits(ample)), 3 * ample.batchRows(), new Random(1));
    }

    private void check(Project project, int rows, Random random) {
        List<Kind> kinds = new ArrayList<>(KINDS);
        Collections.shuffle(kinds, random);
        kinds = kinds.subList(0, random.nextInt(1, 7));
        StringBuilder columns = new StringBuilder("<column name='k' type='int32'/>");
        for (int at = 0; at < kinds.size(); at++) {
            columns.append("<column name='c%d' type='%s' trim='%b'/>"
                    .formatted(at, kinds.get(at).type, random.nextInt(4) == 0));
        }
        String twin = random.nextBoolean() ? "<column name='twin' from='c0'/>" : "";
        String otherQuote = random.nextBoolean() ? "'" : "\"";
        project.write("a1.csv", file(kinds, rows, ",", "\"", random))
                .write("a2.csv", file(kinds, rows, pick(List.of(",", ";", "\t"), random), "\"", random))
                .write("b.csv", file(kinds, rows, pick(List.of(",", ";"), random), otherQuote, random));
        String flow = """
                <csv-source name="a" path="a?.csv" on-error="ignore" %1$s ROWS>%2$s%3$s</csv-source>
                <csv-source name="b" path="b.csv" on-error="ignore" quote="%4$s" ROWS>%2$s</csv-source>
                <union-all name="united" inputs="%5$s"/>
                <sort name="sorted" by="%6$s"/>
                <sort name="l" input="a" by="k"/>
                <sort name="r" input="b" by="k"/>
                <merge name="merged" inputs="l, r"/>
                <merge-join name="joined" left="r" right="merged" on="k" type="full" columns="right.*"/>
                <select name="keys" input="b" columns="k"/>
                <lookup name="found" reference="a" on="k" duplicates="last" no-match="ignore"/>
                """.formatted(
                        random.nextBoolean() ? "null='NA'" : "",
                        columns,
                        twin,
                        otherQuote.replace("\"", "&quot;"),
                        random.nextBoolean() ? "a, b" : "b, a",
                        random.nextBoolean() ? "k" : "c0 desc");
        String style = pick(List.of("", "", "delimiter=';'", "quote=\"'\"", "row-delimiter='\\r\\n'"), random);

        project.runFlow(flow.replace("ROWS", "") + destinations("kept", style)).succeeds();
        project.runFlow(flow.replace("ROWS", "short-rows='pad'") + destinations("plain", style))
                .succeeds();

        for (String output : OUTPUTS) {
            assertThat(project.read("kept/" + output)).as(output).isEqualTo(project.read("plain/" + output));
        }
    }

    private static String destinations(String into, String style) {
        return OUTPUTS.stream()
                .map(output -> "<csv-destination input='%s' path='%s/%1$s' %s/>".formatted(output, into, style))
                .collect(Collectors.joining());
    }

    /** Its first half is tidy, so that the batches which set a layout have kept their text. */
    private static String file(List<Kind> kinds, int rows, String delimiter, String quote, Random random) {
        StringBuilder text = new StringBuilder("k");
        for (int at = 0; at < kinds.size(); at++) {
            text.append(delimiter).append('c').append(at);
        }
        for (int row = 0; row < rows; row++) {
            text.append('\n').append(random.nextInt(rows));
            for (Kind kind : kinds) {
                String value = pick(row < rows / 2 ? kind.values.subList(0, kind.tidy) : kind.values, random);
                boolean needsQuotes =
                        value.chars().anyMatch(letter -> (delimiter + quote + "\r\n").indexOf(letter) >= 0);
                String field = needsQuotes ? quote + value.replace(quote, quote + quote) + quote : value;
                text.append(delimiter)
                        .append(
                                random.nextInt(8) > 0
                                        ? field
                                        : pick(
                                                List.of("", "", kind.type.startsWith("string") ? quote + quote : ""),
                                                random));
            }
        }
        return text.append('\n').toString();
    }

    private static String pick(List<String> among, Random random) {
        return among.get(random.nextInt(among.size()));
    }
}
