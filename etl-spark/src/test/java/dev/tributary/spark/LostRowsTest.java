package dev.tributary.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.script.Output;
import dev.tributary.script.Row;
import dev.tributary.script.RowScript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Stored rows are lost between two of their readers, and the source is changed or not before they are computed again. */
@ExtendWith(OneSpark.class)
class LostRowsTest {
    private static final String FLOW = "<dataflow>" + Shop.ORDERS + """
            <script name="lose" input="orders" class="dev.tributary.spark.LostRowsTest$Lose"/>
            <lookup input="orders" reference="lose" on="id" columns="" no-match="ignore"/>
            <csv-destination path="out/orders.csv"/></dataflow>
            """;

    private static volatile Change change;

    @TempDir
    Path folder;

    private interface Change {
        void make() throws IOException;
    }

    /** Gives no rows. Once it has had all of its own, it drops whatever Spark has stored. */
    public static final class Lose implements RowScript {
        @Override
        public void process(Row row, Output out) {}

        @Override
        public void finish(Output out) throws IOException {
            SparkContext spark = SparkContext.getOrCreate();
            JavaSparkContext.fromSparkContext(spark)
                    .getPersistentRDDs()
                    .keySet()
                    .forEach(rdd -> spark.env().blockManager().master().removeRdd(rdd, true));
            change.make();
        }
    }

    @BeforeEach
    void writeData() {
        Shop.write(folder, 200);
    }

    @Test
    void theyAreComputedAgainAndCountedOnce() {
        change = () -> {};

        SparkRun.onBoth(folder, FLOW, SparkRun.TINY).succeeds();
    }

    @Test
    void partsThatAreWrittenAgainAreKeptOnce() {
        change = () -> {};
        String flow = FLOW.replace(
                "</dataflow>",
                "<csv-destination input=\"orders\" path=\"out/parts\" parts=\"true\" header=\"false\"/></dataflow>");
        Map<String, String> one = SparkRun.embedded(folder, flow).succeeds().files();

        Map<String, String> many =
                SparkRun.onSpark(folder, flow, SparkRun.TINY).succeeds().files();

        assertThat(many).hasSizeGreaterThan(one.size());
        assertThat(String.join("", many.values())).isEqualTo(String.join("", one.values()));
    }

    @Test
    void aFileThatHasChangedStopsTheRun() {
        change = () -> Shop.write(folder, 201);

        assertThat(SparkRun.onSpark(folder, FLOW, SparkRun.TINY)
                        .failsWith("this file changed during the run")
                        .files())
                .isEmpty();
    }

    @Test
    void otherRowsStopTheRunThoughTheFileLooksTheSame() {
        Path file = folder.resolve("orders.csv");
        change = () -> {
            FileTime modified = Files.getLastModifiedTime(file);
            Files.setLastModifiedTime(
                    Files.writeString(file, Files.readString(file).replace("gift", "sale")), modified);
        };

        assertThat(SparkRun.onSpark(folder, FLOW, SparkRun.TINY)
                        .failsWith("and gave other rows")
                        .files())
                .isEmpty();
    }
}
