package dev.tributary.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.script.Output;
import dev.tributary.script.Row;
import dev.tributary.script.RowScript;
import dev.tributary.script.TaskContext;
import dev.tributary.script.TaskScript;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(OneSpark.class)
class FrozenVariablesTest {
    private static final CyclicBarrier MEETING = new CyclicBarrier(2);

    /** Holds its data flow from the first meeting to the second. */
    public static final class Pause implements RowScript {
        @Override
        public void process(Row row, Output out) {}

        @Override
        public void finish(Output out) throws Exception {
            meet();
            meet();
        }
    }

    public static final class Meet implements TaskScript {
        @Override
        public void run(TaskContext context) throws Exception {
            meet();
        }
    }

    private static void meet() throws Exception {
        MEETING.await(2, TimeUnit.MINUTES);
    }

    /** The lookup waits for the script, so the derive is sent to tasks only after the variable has been set. */
    @Test
    void aStageThatStartsLateHasTheValuesOfTheStartOfItsDataFlow(@TempDir Path folder) {
        SparkRun.write(folder, "in.csv", "id\n1\n");

        SparkRun run = SparkRun.onSpark(folder, """
                <variable name="stamp" type="string"/><set variable="stamp">"early"</set>
                <parallel>
                  <dataflow>
                    <csv-source name="in" path="in.csv"/>
                    <script name="pause" class="dev.tributary.spark.FrozenVariablesTest$Pause"/>
                    <lookup input="in" reference="pause" on="id" columns="" no-match="ignore"/>
                    <derive><column name="seen">@stamp</column></derive>
                    <csv-destination path="out/seen.csv"/>
                  </dataflow>
                  <sequence>
                    <script class="dev.tributary.spark.FrozenVariablesTest$Meet"/>
                    <set variable="stamp">"late"</set>
                    <script class="dev.tributary.spark.FrozenVariablesTest$Meet"/>
                  </sequence>
                </parallel>
                <log message="now ${stamp}"/>
                """, Map.of()).succeeds();

        assertThat(run.files()).containsEntry("seen.csv", "id,seen\n1,early\n");
        assertThat(run.text()).contains("now late");
    }
}
