package dev.tributary.component.sort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.testing.Project;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SharedPrefixTest {
    private static final String URL = "https://shop.example.com/catalogue/garden/";

    @TempDir
    private Path folder;

    static LongStream seeds() {
        return LongStream.range(0, 20);
    }

    /** Stretches of rows share prefixes of other lengths, so a batch may share more than its run, and that more than all. */
    @ParameterizedTest
    @MethodSource("seeds")
    void keysThatShareLessAndLessAreSortedStably(long seed) {
        Random random = new Random(seed);
        List<String> rows = new ArrayList<>();
        for (int stretch = 0; stretch < 6; stretch++) {
            String prefix = URL.substring(0, URL.length() - random.nextInt(1 + 6 * stretch));
            int spread = 1 << random.nextInt(8);
            for (int row = 0; row < 50; row++) {
                rows.add(prefix + random.nextInt(spread) + "," + rows.size());
            }
        }
        Project project = new Project(folder).withRandomLimits(random).write("in.csv", String.join("\n", rows) + "\n");
        project.runFlow("""
                        <csv-source path="in.csv" header="false"><column name="url"/><column name="n" type="int32"/></csv-source>
                        <sort by="url"/>
                        <csv-destination path="out.csv" header="false"/>
                        """).succeeds();
        rows.sort(Comparator.comparing(row -> row.substring(0, row.indexOf(','))));
        assertThat(project.read("out.csv").lines()).containsExactlyElementsOf(rows);
    }
}
