package dev.tributary.runtime.sort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tributary.data.Batch;
import dev.tributary.data.Collation;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import dev.tributary.data.key.KeyEncoder;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.runtime.Limits;
import dev.tributary.runtime.MemoryBudget;
import dev.tributary.runtime.Resources;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sorts texts with their row numbers, against the JDK's stable sort. */
class ExternalSortTest {
    private static final List<Type> TYPES = List.of(Type.STRING, Type.INT64);
    private static final UnaryOperator<Vector> KEYS = KeyEncoder.of(Type.STRING, Collation.BINARY);
    private static final long AMPLE = 1L << 30;

    @AutoClose("shutdownNow")
    private final ThreadPoolExecutor pool = (ThreadPoolExecutor) Executors.newFixedThreadPool(2);

    @TempDir
    Path folder;

    private record Row(@Nullable String text, long number) {}

    static LongStream seeds() {
        return LongStream.range(0, 40);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anyRowsUnderAnyLimitsComeOutInStableOrder(long seed) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        Resources resources = resources(
                1L << (8 + random.nextInt(14)), 1 + random.nextInt(3), 1 << random.nextInt(9), 64 << random.nextInt(8));
        List<Row> rows = rows(random, random.nextInt(1500));
        try (ExternalSort sort = filled(rows, resources)) {
            assertThat(read(sort, resources, Integer.MAX_VALUE)).isEqualTo(sorted(rows));
            assertThat(resources.heldBytes()).as("held after the last row").isZero();
            assertThat(sort.next()).isNull();
        }
    }

    @Test
    void aRunThatIsSharedAmongThreadsIsSorted() {
        Resources resources = resources(AMPLE, 3, 4096, 256 << 10);
        List<Row> rows = rows(new Random(3), 150_000);
        try (ExternalSort sort = filled(rows, resources)) {
            assertThat(read(sort, resources, Integer.MAX_VALUE).equals(sorted(rows)))
                    .isTrue();
        }
        assertThat(resources.spilledBytes()).isZero();
    }

    @Test
    void aFewFarKeysLeaveTheOthersToHundredsOfRangesAtOnce() {
        Random random = new Random(4);
        List<Row> rows = new ArrayList<>(List.of(new Row("z", 0)));
        while (rows.size() < 20_000) {
            rows.add(new Row(
                    "a" + (char) ('0' + random.nextInt(4)) + (char) random.nextInt('!', '~') + random.nextInt(10),
                    rows.size()));
        }
        Resources resources = resources(AMPLE, 1, 4096, 256 << 10);
        try (ExternalSort sort = filled(rows, resources)) {
            assertThat(read(sort, resources, Integer.MAX_VALUE).equals(sorted(rows)))
                    .isTrue();
        }
    }

    /** The least word is how NULL begins, and the greatest is what the merge gives a run that has ended. */
    @ParameterizedTest
    @MethodSource("seeds")
    void keysOfTheLeastAndGreatestWordsAreSortedStably(long seed) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        long[] choices = List.of(new long[] {0, 7}, new long[] {0, -1}, new long[] {-1, 7}, new long[] {7})
                .get((int) seed % 4);
        int words = 1 + random.nextInt(3);
        Resources resources = resources(random.nextBoolean() ? AMPLE : 4096, 1, 64, 1024);
        List<byte[]> keys = new ArrayList<>();
        List<Long> numbers = new ArrayList<>();
        try (ExternalSort sort = new ExternalSort(List.of(Type.INT64), resources)) {
            while (keys.size() < 400) {
                ByteBuffer key = ByteBuffer.allocate(words * Long.BYTES);
                while (key.hasRemaining()) {
                    key.putLong(choices[random.nextInt(choices.length)]);
                }
                VectorBuilder encoded = new VectorBuilder(1);
                encoded.appendBytes(key.array());
                sort.add(new Batch(1, Vector.of(keys.size())), encoded::build);
                keys.add(key.array());
            }
            for (Batch batch = sort.next(); batch != null; batch = sort.next()) {
                IntStream.range(0, batch.size())
                        .mapToLong(batch.column(1)::getLong)
                        .forEach(numbers::add);
            }
        }
        Comparator<Long> byKey = Comparator.comparing(number -> keys.get(number.intValue()), Arrays::compareUnsigned);
        assertThat(numbers)
                .isEqualTo(LongStream.range(0, 400).boxed().sorted(byKey).toList());
    }

    @ParameterizedTest
    @ValueSource(longs = {AMPLE, 100_000})
    void theLastRunCanBeSpilledWhileItIsRead(long memory) {
        Resources resources = resources(memory, 2, 16, 1024);
        List<Row> rows = rows(new Random(1), 3000);
        try (ExternalSort sort = filled(rows, resources)) {
            List<Row> all = read(sort, resources, 5);
            long before = resources.spilledBytes();
            try (MemoryBudget.Reservation other = resources.memory().fixed()) {
                other.reserve(AMPLE);
            }
            assertThat(resources.spilledBytes()).isGreaterThan(before);
            assertThat(resources.heldBytes() > 0)
                    .as("the blocks of a merge stay reserved")
                    .isEqualTo(before > 0);
            all.addAll(read(sort, resources, Integer.MAX_VALUE));
            assertThat(all).isEqualTo(sorted(rows));
        }
    }

    /** The budget lets four runs be merged at once, and holds about 330 of these rows. */
    @ParameterizedTest(name = "{0} rows are written {1} to {2} times")
    @CsvSource({"1200, 0.7, 1.0", "2000, 1.1, 1.7", "5000, 1.7, 2.0", "20000, 2.7, 3.0"})
    void itKeepsToTheBudgetAndWritesRowsAgainOnlyIfThereAreTooManyRuns(int count, double least, double most) {
        Resources resources = resources(32 << 10, 1, 16, 1024);
        List<Row> rows = LongStream.range(0, count)
                .mapToObj(row -> new Row(Long.toString(1_000_000 + row * 7919 % 1000), row))
                .toList();
        try (ExternalSort sort = new ExternalSort(TYPES, resources)) {
            for (int from = 0; from < count; from += 16) {
                add(rows.subList(from, Math.min(count, from + 16)), sort);
                assertThat(resources.heldBytes()).isBetween(1L, 32L << 10);
            }
            assertThat(read(sort, resources, Integer.MAX_VALUE)).isEqualTo(sorted(rows));
        }
        // Each is 17 bytes of layout, its key and its text, and shares a block's header.
        int rowBytes = 17 + KEYS.apply(batchOf(rows.subList(0, 1)).column(0)).length(0) + 7 + 1;
        assertThat((double) resources.spilledBytes() / count / rowBytes).isBetween(least, most);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void closingHalfwayReleasesTheBudgetAndTheFile() throws IOException {
        Resources resources = resources(100_000, 2, 16, 1024);
        try (ExternalSort sort = filled(rows(new Random(2), 3000), resources)) {
            read(sort, resources, 3);
            assertThat(resources.heldBytes()).isPositive();
            assertThat(openFiles()).isOne();
        }
        assertThat(resources.heldBytes()).isZero();
        assertThat(openFiles()).isZero();
    }

    @Test
    void aRowTooLargeToSortIsRefusedWithAdvice() {
        assertThatThrownBy(() -> filled(List.of(new Row("x".repeat(17 << 20), 0)), resources(AMPLE, 1, 16, 1024)))
                .isInstanceOf(RunFailure.class)
                .hasMessageContaining("takes 34 MB, and the limit for sorting is 32 MB");
    }

    @Test
    void anEmptyKeyIsRefused() {
        try (ExternalSort sort = new ExternalSort(TYPES, resources(AMPLE, 1, 16, 1024))) {
            assertThatThrownBy(() -> sort.add(batchOf(List.of(new Row("a", 0))), () -> Vector.of(0)))
                    .hasMessage("a sort needs a key");
        }
    }

    /** A spill file has no name, so only its descriptor shows it. */
    private long openFiles() throws IOException {
        long count = 0;
        for (File descriptor : new File("/proc/self/fd").listFiles()) {
            try {
                count += Files.readSymbolicLink(descriptor.toPath()).startsWith(folder.toRealPath()) ? 1 : 0;
            } catch (NoSuchFileException closedMeanwhile) {
                // That of the listing itself, or of another test.
            }
        }
        return count;
    }

    private Resources resources(long memory, int threads, int batchRows, int batchBytes) {
        return new Resources(new Limits(memory, threads, folder, batchRows, batchBytes), threads == 1 ? null : pool);
    }

    /** With NULLs, repeats, and keys that agree for any number of words. */
    private static List<Row> rows(Random random, int count) {
        String prefix = "p".repeat(random.nextBoolean() ? 0 : random.nextInt(30));
        boolean hasNulls = random.nextBoolean();
        int spread = 2 << random.nextInt(16);
        List<Row> rows = new ArrayList<>();
        while (rows.size() < count) {
            String text = prefix + random.nextInt(3) + "q".repeat(9 * random.nextInt(3)) + random.nextInt(spread);
            rows.add(new Row(hasNulls && random.nextInt(20) == 0 ? null : text, rows.size()));
        }
        return rows;
    }

    private static List<Row> sorted(List<Row> rows) {
        return rows.stream()
                .sorted(Comparator.comparing(Row::text, Comparator.nullsFirst(Comparator.naturalOrder())))
                .toList();
    }

    private static ExternalSort filled(List<Row> rows, Resources resources) {
        ExternalSort sort = new ExternalSort(TYPES, resources);
        int step = resources.limits().batchRows();
        for (int from = 0; from < rows.size(); from += step) {
            add(rows.subList(from, Math.min(rows.size(), from + step)), sort);
        }
        return sort;
    }

    private static void add(List<Row> rows, ExternalSort sort) {
        Batch batch = batchOf(rows);
        sort.add(batch, () -> KEYS.apply(batch.column(0)));
    }

    private static Batch batchOf(List<Row> rows) {
        VectorBuilder texts = new VectorBuilder(rows.size());
        for (Row row : rows) {
            if (row.text == null) {
                texts.appendNull();
            } else {
                texts.appendString(row.text);
            }
        }
        return new Batch(
                rows.size(),
                texts.build(),
                Vector.of(rows.stream().mapToLong(Row::number).toArray()));
    }

    private static List<Row> read(ExternalSort sort, Resources resources, int batches) {
        List<Row> rows = new ArrayList<>();
        for (int read = 0; read < batches; read++) {
            Batch batch = sort.next();
            if (batch == null) {
                break;
            }
            assertThat(batch.size()).isBetween(1, resources.limits().batchRows());
            Vector texts = batch.column(1);
            assertThat(batch.column(0).getBytes(0))
                    .isEqualTo(KEYS.apply(texts.slice(0, 1)).getBytes(0));
            for (int row = 0; row < batch.size(); row++) {
                rows.add(new Row(
                        texts.isNull(row) ? null : texts.getString(row),
                        batch.column(2).getLong(row)));
            }
        }
        return rows;
    }
}
