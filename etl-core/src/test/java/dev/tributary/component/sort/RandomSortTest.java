package dev.tributary.component.sort;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Enough rows to reach every pass of the radix sort, and merges of merges. */
class RandomSortTest {
    @Tag("slow")
    @Property(tries = 40, seed = "7")
    void isStableUnderAnyLimits(@ForAll long seed) {
        Random random = new Random(seed);
        int bits = 1 + random.nextInt(63);
        String prefix = "x".repeat(random.nextInt(30));
        List<String[]> rows = IntStream.range(0, random.nextInt(4000))
                .mapToObj(row -> new String[] {
                    random.nextInt(20) == 0 ? "" : String.valueOf(random.nextLong() >> bits),
                    prefix + Integer.toString(random.nextInt(1 << (1 + random.nextInt(20))), 3),
                    String.valueOf(row)
                })
                .toList();
        Comparator<String[]> byNumber = Comparator.comparing(
                row -> row[0].isEmpty() ? null : Long.valueOf(row[0]), Comparator.nullsFirst(Long::compare));
        Comparator<String[]> byText = Comparator.comparing(row -> row[1]);
        try (Project project = Project.temporary().withRandomLimits(random).write("a.csv", toCsv(rows.stream()))) {
            project.runFlow("""
                    <csv-source name="a" path="a.csv"><column name="n" type="int64"/><column name="t"/><column name="row"/></csv-source>
                    <sort by="n"/><csv-destination path="n.csv"/>
                    <sort input="a" by="t desc, n desc"/><csv-destination path="tn.csv"/>
                    <sort input="a" by="t" distinct="true"/><csv-destination path="t.csv"/>
                    """).succeeds();
            assertThat(project.read("n.csv")).isEqualTo(toCsv(rows.stream().sorted(byNumber)));
            assertThat(project.read("tn.csv"))
                    .isEqualTo(toCsv(
                            rows.stream().sorted(byText.thenComparing(byNumber).reversed())));
            Set<String> seen = new HashSet<>();
            assertThat(project.read("t.csv"))
                    .isEqualTo(
                            toCsv(rows.stream().filter(row -> seen.add(row[1])).sorted(byText)));
        }
    }

    @Test
    void splitsALargeBucketBeforeSharingItOut(@TempDir Path folder) {
        Random random = new Random(3);
        List<String> words = Stream.generate(() -> "the same start " + random.nextInt(1_000_000))
                .limit(150_000)
                .toList();
        Project project = new Project(folder).write("a.csv", "w\n" + String.join("\n", words));
        project.runFlow("<csv-source path='a.csv'/><sort by='w'/><csv-destination path='out.csv' header='false'/>")
                .succeeds();
        assertThat(project.read("out.csv")).isEqualTo(words.stream().sorted().collect(joining("\n", "", "\n")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ignore-case | ı I i İ ſ s K k ς Σ | I K ſ İ ı ς
            sv          | ö z å Z a ä         | a z Z å ä ö
            de          | ö z å Z a ä         | a å ä ö z Z
            de-u-ks-level1 | b ä A B          | ä b
            """)
    void aCollationDecidesOrderAndEquality(String collation, String words, String sorted, @TempDir Path folder) {
        Project project = new Project(folder).write("a.csv", "w\n" + words.replace(' ', '\n'));
        project.runFlow(
                        "<csv-source path='a.csv'/><sort by='w' distinct='true' collation='%s'/><csv-destination path='out.csv' header='false'/>"
                                .formatted(collation))
                .succeeds();
        assertThat(project.read("out.csv").lines()).containsExactly(sorted.split(" "));
    }

    private static String toCsv(Stream<String[]> rows) {
        return rows.map(row -> String.join(",", row) + "\n").collect(joining("", "n,t,row\n", ""));
    }
}
