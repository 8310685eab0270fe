package dev.tributary.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@ExtendWith(OneSpark.class)
class FunctionOnSparkTest {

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
