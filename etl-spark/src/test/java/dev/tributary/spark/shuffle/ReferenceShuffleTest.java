package dev.tributary.spark.shuffle;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.spark.Budgeted;
import dev.tributary.spark.OneSpark;
import dev.tributary.spark.SparkRun;
import dev.tributary.spark.cluster.Cluster;
import dev.tributary.spark.cluster.Settings;
import dev.tributary.spark.shuffle.ReferenceShuffle.AskedKeys;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(OneSpark.class)
class ReferenceShuffleTest {
    @Test
    void theRequestsOfAPartitionFitInTheBudgetOfATask() {
        // 8 MB of keys take 168 MB in hash tables, and each of the two tasks has 8 MB.
        assertThat(partitionsForAMillionKeys(Map.of(), 20 << 20)).isEqualTo(21);
    }

    @Test
    void withMemoryToSpareTheRequestsStillCountTowardsTheSizeOfAPart() {
        assertThat(partitionsForAMillionKeys(Map.of(Settings.PART_BYTES, "4m"), 1L << 40))
                .isEqualTo(41);
    }

    private static int partitionsForAMillionKeys(Map<String, String> settings, long memory) {
        try (Cluster cluster = OneSpark.cluster(settings, memory)) {
            Parts input =
                    new Parts(List.of(), cluster.noBlocks(1), List.of(new Parts.Digest(1_000_000, 8_000_000, 0, null)));
            return ReferenceShuffle.partitionsFor(input, new Parts(List.of(), cluster.noBlocks(0), List.of()), cluster);
        }
    }

    @Test
    void keysAreForgottenByTheirSizeAndNotTheirNumber() {
        AskedKeys asked = new AskedKeys(1000);
        byte[] small = {1};

        assertThat(List.of(asked.add(small), asked.add(small), asked.add(new byte[1000]), asked.add(small)))
                .containsExactly(true, false, true, true);
    }

    @Test
    void aPartThatForgetsItsKeysStillFindsEveryRow(@TempDir Path folder) {
        String ids = IntStream.range(0, 8000).mapToObj(id -> id + "\n").collect(joining());
        SparkRun.write(folder, "once.csv", "id\n" + ids);
        SparkRun.write(folder, "twice.csv", "id\n" + ids + ids);

        Budgeted.run(folder, """
                <dataflow><csv-source name="once" path="once.csv"/><csv-source path="twice.csv"/>
                <lookup reference="once" on="id" columns=""/>
                <csv-destination path="out.csv"/></dataflow>
                """, "1m", Map.of(Settings.BROADCAST_BYTES, "0"));

        assertThat(folder.resolve("out.csv")).hasSameTextualContentAs(folder.resolve("twice.csv"));
    }
}
