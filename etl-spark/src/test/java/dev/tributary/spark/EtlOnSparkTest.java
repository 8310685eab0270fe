package dev.tributary.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.spark.cluster.Settings;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EtlOnSparkTest {
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

    @TempDir
    Path folder;

    @BeforeEach
    void writeAPackageWithASideEffect() {
        SparkRun.write(folder, "p.xml", "<package><create-folder path='" + folder.resolve("made") + "'/></package>");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        --master=locl                               | the master cannot be "locl"
        --conf=spark.master=local[0]                | the master cannot be "local[0]"
        --conf=spark.tributary.partBytes=lots       | spark.tributary.partBytes cannot be "lots"
        --conf=spark.tributary.partBytes=0          | spark.tributary.partBytes cannot be "0"
        --conf=spark.tributary.broadcastBytes=9999p | spark.tributary.broadcastBytes cannot be "9999p"
        --conf=spark.tributary.partbyts=1k          | Did you mean "spark.tributary.partBytes"?
        --conf=partBytes                            | --conf is written like
        --master                                    | --master has no value
        --mastr=local                               | Did you mean "--master"?
        """)
    void aBadSettingIsAUsageErrorAndNoTaskRuns(String option, String message) {
        assertThat(run(option)).isEqualTo(2);
        assertThat(printed.toString(UTF_8)).contains(message);
        assertThat(folder.resolve("made")).doesNotExist();
    }

    @Test
    void aGoodSettingReachesTheEngine() {
        try {
            assertThat(run("--conf=" + Settings.PART_BYTES + "=2k")).isZero();
            assertThat(new Settings(Map.of()).partBytes()).isEqualTo(2048);
            assertThat(folder.resolve("made")).exists();
        } finally {
            System.clearProperty(Settings.PART_BYTES);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"--help", "run --help", "validate -help", "test -h", "run --master locl --help"})
    void everyHelpListsSparksOptions(String line) {
        assertThat(etl(line.split(" "))).isZero();
        assertThat(printed.toString(UTF_8)).containsSubsequence("--master URL", "--conf NAME=VALUE", "Exit status");
    }

    private int run(String option) {
        return etl("run", folder.resolve("p.xml").toString(), option);
    }

    private int etl(String... arguments) {
        PrintStream out = System.out;
        PrintStream err = System.err;
        PrintStream both = new PrintStream(printed, true, UTF_8);
        System.setOut(both);
        System.setErr(both);
        try {
            return EtlOnSpark.execute(List.of(arguments));
        } finally {
            System.setOut(out);
            System.setErr(err);
        }
    }
}
