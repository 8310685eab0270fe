package dev.tributary.spark.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.runtime.spill.RowBlock;
import dev.tributary.spark.OneSpark;
import dev.tributary.spark.cluster.Cluster;
import dev.tributary.spark.cluster.Settings;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(OneSpark.class)
class FetchTest {
    private static final int BLOCK_BYTES = 10;

    /** A piece is four blocks. */
    @ParameterizedTest(name = "parts of {0} blocks take {1} jobs")
    @CsvSource({"1 1 1 1, 1", "1 1 1 1 1, 2", "0 2 0 2 0, 1", "0 0, 0", "1 6 1 1, 4", "1 33, 10"})
    void smallPartsShareAJobAndEveryBlockArrivesOnceInOrder(String blocksOfEachPart, int jobs) {
        List<List<RowBlock>> contents = new ArrayList<>();
        List<Parts.Digest> digests = new ArrayList<>();
        int total = 0;
        for (int count :
                Stream.of(blocksOfEachPart.split(" ")).map(Integer::valueOf).toList()) {
            contents.add(IntStream.range(total, total + count)
                    .mapToObj(number -> new RowBlock(new byte[] {(byte) number}, BLOCK_BYTES, 1))
                    .toList());
            digests.add(new Parts.Digest(count, (long) count * BLOCK_BYTES, 0, null));
            total += count;
        }
        List<Integer> arrived = new ArrayList<>();

        try (Cluster cluster =
                OneSpark.cluster(Map.of(Settings.PART_BYTES, String.valueOf(4 * BLOCK_BYTES)), 1 << 20)) {
            Iterator<RowBlock> fetch =
                    Fetch.of(new Parts(List.of(), cluster.each(contents).flatMap(List::iterator), digests), cluster);
            assertThat(OneSpark.jobsStartedBy(
                            () -> fetch.forEachRemaining(block -> arrived.add((int) block.bytes()[0]))))
                    .isEqualTo(jobs);
        }

        assertThat(arrived).isEqualTo(IntStream.range(0, total).boxed().toList());
    }
}
