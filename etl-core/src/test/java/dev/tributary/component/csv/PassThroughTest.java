package dev.tributary.component.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Text that is copied must be what formatting its values gives, which a destination with another delimiter does. */
@Tag("slow")
class PassThroughTest {
    private static final Map<String, List<String>> SPELLINGS = new TreeMap<>(Map.of(
            "int32", List.of("7", "-12", "0", "2147483647", "007", "-0", "+3", " 4", "\"5\"", "1.0"),
            "int64", List.of("123456789012345678", "-9", "10000000000", "1234567890123456789", "00", "1e3"),
            "decimal(12,2)", List.of("1.50", "-0.05", "0.00", "1.5", "-0.00", "01.50", "2", ".50", "3."),
            "decimal(38,3)", List.of("1.500", "-0.005", "12345678901234567890123456789012345.678", "1.5", "-0.000"),
            "float64", List.of("1.5", "100", "0.000001", "0.0000001", "-0", "1.50", "0.0", "9007199254740991", "NaN"),
            "date", List.of("2024-02-29", "0001-01-01", "1999-12-31", "2024-2-9", "20240131", "2024/01/31"),
            "timestamp",
                    List.of(
                            "2024-01-31 13:05:00",
                            "2024-01-31 00:00:00.25",
                            "1969-12-31 23:59:59",
                            "2024-01-31T13:05:00",
                            "2024-01-31 13:05:00.250",
                            "2024-01-31 13:05:00.0",
                            "2024-01-31"),
            "timestamptz",
                    List.of(
                            "2024-01-31 13:05:00+00:00",
                            "2024-01-31 13:05:00.5+00:00",
                            "2000-01-01 00:00:00+00:00",
                            "2024-01-31 13:05:00Z",
                            "2024-01-31 13:05:00-00:00",
                            "2024-01-31 13:05:00+01:00",
                            "2024-01-31 13:05:00.50+00:00"),
            "boolean", List.of("true", "false", "true", "TRUE", "False", "1", "yes"),
            "string",
                    List.of(
                            "a b",
                            "\"x,y\"",
                            "\"say \"\"hi\"\"\"",
                            "\"\"",
                            "\"one\r\ntwo\"",
                            "é\t",
                            "\"z\"",
                            "5\" disk",
                            "\"q\" ")));

    @TempDir
    private Path folder;

    static LongStream seeds() {
        return LongStream.range(0, 60);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void copiedTextIsWhatWouldBeFormatted(long seed) {
        Random random = new Random(seed);
        List<String> types = new ArrayList<>(SPELLINGS.keySet());
        types.add("string");
        Collections.shuffle(types, random);
        List<String> chosen = new ArrayList<>();
        StringBuilder columns = new StringBuilder("<column name='k' type='int32'/>");
        for (int column = 0; column < types.size(); column++) {
            columns.append("<column name='c%d' type='%s'/>".formatted(column, types.get(column)));
            if (random.nextInt(5) > 0) {
                chosen.add("c" + column);
            }
        }
        Collections.rotate(chosen, random.nextInt(3));
        Project project = new Project(folder).withRandomLimits(random);
        project.write("left.csv", rows(types, random)).write("right.csv", rows(types, random));
        String picks = chosen.stream()
                .map(name -> "left." + name)
                .collect(
                        Collectors.joining(
                                ", ",
                                "k, ",
                                ", right.c0 as r0, right.c1 as r1, right.c2 as r2, right.c4 as r4, right.c5 as r5, right.c6 as r6, right.c10 as r10"));
        project.runFlow("""
                        <csv-source name="left" path="left.csv" header="false">%s</csv-source>
                        <csv-destination input="left" path="copy.csv"/>
                        <csv-destination input="left" path="copy.txt" delimiter="|"/>
                        <sort name="l" input="left" by="k"/>
                        <csv-source name="right" path="right.csv" header="false">%1$s</csv-source>
                        <sort name="r" by="k"/>
                        <merge-join name="joined" left="l" right="r" on="k" type="full" columns="%s"/>
                        <csv-destination input="joined" path="joined.csv"/>
                        <csv-destination input="joined" path="joined.txt" delimiter="|"/>
                        """.formatted(columns, picks)).succeeds();
        for (String name : List.of("copy", "joined")) {
            assertThat(project.read(name + ".csv"))
                    .isEqualTo(project.read(name + ".txt")
                            .replace("x,y", "\"x,y\"")
                            .replace('|', ','));
        }
    }

    /** The first three spellings of each type are ours. A file has few others, so that most batches have none. */
    private static String rows(List<String> types, Random random) {
        int rarity = 1 << random.nextInt(3, 11);
        StringBuilder text = new StringBuilder();
        for (int row = 0; row < 60; row++) {
            text.append(random.nextInt(40));
            for (String type : types) {
                List<String> spellings = SPELLINGS.get(type);
                int among = random.nextInt(rarity) == 0 ? spellings.size() : type.equals("string") ? 6 : 3;
                text.append(',').append(random.nextInt(6) == 0 ? "" : spellings.get(random.nextInt(among)));
            }
            text.append(random.nextBoolean() ? "\n" : "\r\n");
        }
        return text.toString();
    }
}
