package dev.tributary.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.runtime.Limits;
import dev.tributary.spark.cluster.TaskLimits;
import java.nio.file.Path;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(OneSpark.class)
class BudgetsTest {
    private static final long HEAP = 1000L << 20;
    private static final String A_SPILL = "\"spilledBytes\" *: *[1-9]";

    @TempDir
    Path folder;

    @ParameterizedTest(name = "{0} MB for {1} tasks")
    @CsvSource({"500, 1, 500", "500, 16, 500", "666, 2, 540", "100, 8, 100"})
    void inLocalModeTheDriverAndTheTasksTogetherKeepToTheBudgetAndToTheHeap(long megabytes, int slots, long most) {
        Limits whole = Limits.of(megabytes << 20, slots, folder);

        long together = TaskLimits.ofALocalDriver(whole).memory()
                + slots * TaskLimits.ofTasks(whole, slots).budgetIn(HEAP, new SparkConf(false));

        assertThat(together).isBetween((most - 10) << 20, most << 20);
    }

    @ParameterizedTest(name = "{0} MB gives {1} MB")
    @CsvSource({"500, 100", "30, 30"})
    void onAClusterATaskHasItsShareOfTheExecutorUpToTheBudget(long megabytes, long each) {
        TaskLimits limits = TaskLimits.ofTasks(Limits.of(megabytes << 20, 1, folder), 0);

        assertThat(limits.budgetIn(HEAP, new SparkConf(false).set("spark.executor.cores", "4")))
                .isEqualTo(each << 20);
    }

    @Test
    void theDriverHasTheWholeBudgetOnlyIfNothingIsSpread() {
        SparkRun.write(folder, "in.xml", "<all>" + ("<one text='" + "x".repeat(1000) + "'/>").repeat(6000) + "</all>");
        SparkRun.write(folder, "in.csv", "id\n1\n");
        String flow = """
                <dataflow><xml-source path="in.xml" rows="/all/one"><column name="text" from="@text"/></xml-source>
                <sort by="text"/><discard/>%s</dataflow>
                """;

        Budgeted.run(folder, flow.formatted(""), "20m", Map.of());
        assertThat(folder.resolve("report/run.json")).content().doesNotContainPattern(A_SPILL);

        Budgeted.run(folder, flow.formatted("<csv-source path='in.csv'/><discard/>"), "20m", Map.of());
        assertThat(folder.resolve("report/run.json")).content().containsPattern(A_SPILL);
    }
}
