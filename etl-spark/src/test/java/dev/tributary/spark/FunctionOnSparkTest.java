package dev.tributary.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.data.Type;
import dev.tributary.function.ScalarFunction;
import dev.tributary.function.ScalarFunction.Nulls;
import dev.tributary.function.ScalarFunction.Parameter;
import dev.tributary.plan.Extension;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.TaskContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@ExtendWith(OneSpark.class)
class FunctionOnSparkTest {
    public static final class Doubling implements Extension {
        @Override
        public List<ScalarFunction> functions() {
            // A task binds its components on its own thread, and may evaluate them on others.
            String place = TaskContext.get() == null ? " on the driver" : " in a task";
            return List.of(new ScalarFunction(
                    "TWICE",
                    List.of(new Parameter("number", Type.INT64)),
                    Type.STRING,
                    Nulls.PROPAGATE,
                    arguments -> 2 * (Long) arguments.get(0) + place));
        }
    }

    @Test
    void aTaskFindsTheFunctionsOfAnExtension(@TempDir Path folder) {
        SparkRun.write(folder, "in.csv", "id\n21\n");

        SparkRun run = SparkRun.onSpark(folder, """
                <dataflow>
                  <csv-source path="in.csv"><column name="id" type="int32"/></csv-source>
                  <derive><column name="id">TWICE(id)</column></derive>
                  <csv-destination path="out/twice.csv"/>
                </dataflow>
                """, SparkRun.TINY).succeeds();

        assertThat(run.files()).containsEntry("twice.csv", "id\n42 in a task\n");
    }
}
