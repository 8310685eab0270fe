package dev.tributary.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.engine.Engine;
import dev.tributary.engine.Outcome;
import dev.tributary.engine.Request;
import dev.tributary.spark.cluster.TaskLimits;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Runs a package on Spark with a memory budget, and leaves its report in report/. */
public final class Budgeted {
    private Budgeted() {}

    public static void run(Path folder, String children, String memory, Map<String, String> settings) {
        SparkRun.write(folder, "package.xml", "<package>" + children + "</package>");
        Request request = new Request(folder)
                .paths(List.of(Path.of("package.xml")))
                .engine(SparkBackend.NAME)
                .properties(settings)
                .memory(memory)
                .threads(2)
                .report(Path.of("report"));
        assertThat(Engine.run(request, TaskLimits.SILENT)).isEqualTo(new Outcome(Outcome.Status.DONE, List.of()));
    }
}
