package dev.tributary.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(OneSpark.class)
class QuotedSplitsTest {
    @TempDir
    Path folder;

    /** Without a second guess, each round of surveys would settle only one more split. */
    @Test
    void guessesInsideQuotesCostNoMoreRoundsOfSurveys() {
        int withoutLineEnds = jobsToCopy("words ".repeat(30));

        assertThat(jobsToCopy("words\n".repeat(30))).isEqualTo(withoutLineEnds);
    }

    private int jobsToCopy(String note) {
        String rows = ("1,\"" + note + "\"\n").repeat(100);
        SparkRun.write(folder, "in.csv", "id,note\n" + rows);
        return OneSpark.jobsStartedBy(() -> {
            SparkRun run = SparkRun.onSpark(folder, """
                    <dataflow><csv-source path="in.csv"/><csv-destination path="out/copy" parts="true" header="false"/></dataflow>
                    """, SparkRun.TINY).succeeds();
            assertThat(run.files()).hasSizeGreaterThan(10);
            assertThat(String.join("", run.files().values()).replace("\"", "")).isEqualTo(rows.replace("\"", ""));
        });
    }
}
