package dev.tributary.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tributary.spark.cluster.Settings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import org.apache.commons.io.FileUtils;
import org.apache.spark.deploy.SparkSubmit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** etl-spark.jar in processes of its own, against etl.jar. */
class JarIT {
    private static final Duration PATIENCE = Duration.ofMinutes(10);
    private static final String JAR =
            Path.of("target/etl-spark.jar").toAbsolutePath().toString();
    private static final String SPARK = Path.of("target/lib").toAbsolutePath() + File.separator + "*";
    private static final String TESTS =
            Path.of("target/test-classes").toAbsolutePath().toString();

    private static final String PACKAGE = "<package><dataflow>" + Shop.ORDERS + Shop.CUSTOMERS + """
            <script name="noted" class="dev.tributary.spark.Ledger"/>
            <sort name="c" by="customer"/>
            <derive input="orders"><column name="shelf">shelf(id)</column></derive>
            <sort name="o" by="customer"/>
            <merge-join name="joined" left="o" right="c" type="left" on="customer"/>
            <csv-destination path="out/joined" parts="true" header="false"/>
            <aggregate input="joined" group-by="city" collation="nb"><column name="total">sum(amount)</column></aggregate>
            <csv-destination path="out/cities.csv"/>
            <lookup input="orders" reference="noted" on="customer" no-match="ignore"/>
            <csv-destination path="out/named.csv"/>
            </dataflow></package>
            """;

    @TempDir
    Path embedded;

    @TempDir
    Path folder;

    private final List<Process> started = new ArrayList<>();
    private List<String> expectedLog;

    @BeforeEach
    void runOnTheEmbeddedEngine() throws Exception {
        for (Path each : List.of(embedded, folder)) {
            Shop.write(each, 6000);
            SparkRun.write(each, "package.xml", PACKAGE);
        }
        String jar = Path.of("../etl-cli/target/etl.jar").toAbsolutePath().toString();
        expectedLog = logOf(start(embedded, Jvm.of("-jar", jar, "run", "package.xml", "--classpath", TESTS)), embedded);
    }

    @AfterEach
    void endWhatIsLeft() {
        for (Process process : started) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly().onExit().join();
        }
    }

    @Test
    void runsByItselfAndSaysNoMoreThanTheEmbeddedEngine() throws Exception {
        List<String> log = logOf(
                start(folder, Jvm.of("-jar", JAR, "run", "package.xml", "--classpath", TESTS, "--report", "report")),
                folder);

        assertThat(SparkRun.factsIn(log))
                .filteredOn(line -> !line.contains("index.html"))
                .isEqualTo(SparkRun.factsIn(expectedLog));
        assertThat(folder.resolve("report/index.html"))
                .content()
                .contains("6,000")
                .contains("joined");
        requireTheSameFiles();
    }

    @Test
    void runsThroughSparkSubmit() throws Exception {
        // Away from lib/, as on a cluster.
        Path alone = Files.copy(Path.of(JAR), folder.resolve("etl-spark.jar"));
        ProcessBuilder submit = Jvm.of(
                "-cp",
                SPARK,
                SparkSubmit.class.getName(),
                "--master",
                "local[2]",
                alone.toString(),
                "run",
                "package.xml",
                "--classpath",
                TESTS);
        submit.environment().putAll(Map.of("SPARK_LOCAL_IP", "127.0.0.1", "SPARK_LOCAL_HOSTNAME", "127.0.0.1"));

        assertThat(logOf(start(folder, submit), folder)).containsSubsequence(SparkRun.factsIn(expectedLog));
        requireTheSameFiles();
    }

    @Test
    void anExecutorIsKilledWithAPartStagedAndShuffledRowsOnItsDisk() throws Exception {
        // Executors start with the plugin alone. The extension must reach them from the driver, as a user's would.
        Path plugin = folder.resolve("plugin");
        FileUtils.copyDirectory(
                new File(TESTS),
                plugin.toFile(),
                file -> file.isDirectory() || file.getName().startsWith("Victim"));
        String extension = folder.resolve("extension.jar").toString();
        assertThat(ToolProvider.findFirst("jar")
                        .orElseThrow()
                        .run(System.out, System.err, "cf", extension, "-C", TESTS, "."))
                .isZero();
        List<String> command = new ArrayList<>(List.of(
                "-cp",
                JAR + File.pathSeparator + TESTS,
                EtlOnSpark.class.getName(),
                "run",
                "package.xml",
                "--classpath",
                extension,
                "--master",
                TwoExecutors.MASTER));
        Map.of(
                        TwoExecutors.CLASS_PATH,
                        SPARK + File.pathSeparator + plugin,
                        Victim.FOLDER,
                        folder.toString(),
                        "spark.plugins",
                        Victim.class.getName(),
                        Settings.PART_BYTES,
                        "96k",
                        Settings.BROADCAST_BYTES,
                        "0",
                        "spark.scheduler.maxRegisteredResourcesWaitingTime",
                        "10min",
                        "spark.locality.wait",
                        "0",
                        "spark.shuffle.io.maxRetries",
                        "0")
                .forEach((name, value) -> command.add("--conf=" + name + "=" + value));
        Process driver = start(folder, Jvm.of(command.toArray(String[]::new)));

        long victim = awaitVictim(driver);
        List<ProcessHandle> executors = driver.children().toList();
        assertThat(executors)
                .filteredOn(child -> child.pid() == victim)
                .singleElement()
                .matches(ProcessHandle::destroyForcibly);

        assertThat(SparkRun.factsIn(logOf(driver, folder))).isEqualTo(SparkRun.factsIn(expectedLog));
        assertThat(SparkRun.filesIn(folder.resolve("out/joined"))).hasSizeGreaterThan(2);
        requireTheSameFiles();
    }

    private long awaitVictim(Process driver) throws Exception {
        for (Instant end = Instant.now().plus(PATIENCE);
                Instant.now().isBefore(end) && !driver.waitFor(50, TimeUnit.MILLISECONDS); ) {
            String[] named = folder.resolve("victim").toFile().list();
            if (named != null && named.length > 0) {
                return Long.parseLong(named[0]);
            }
        }
        throw new AssertionError("no executor staged a part:\n" + Files.readString(folder.resolve("log")));
    }

    /** Nothing is left over, each part is there once, and the script saw each row once. */
    private void requireTheSameFiles() throws IOException {
        assertThat(joined(folder)).isEqualTo(joined(embedded));
        assertThat(folder.resolve("ledger.txt")).hasSameBinaryContentAs(embedded.resolve("ledger.txt"));
    }

    private static Map<String, String> joined(Path home) {
        Map<String, String> files = new TreeMap<>();
        SparkRun.filesIn(home.resolve("out"))
                .forEach((name, text) -> files.merge(name.replaceFirst("part-\\d+", "parts"), text, String::concat));
        return files;
    }

    private Process start(Path home, ProcessBuilder builder) throws IOException {
        Process process = builder.directory(home.toFile())
                .redirectOutput(home.resolve("log").toFile())
                .start();
        started.add(process);
        return process;
    }

    private static List<String> logOf(Process process, Path home) throws Exception {
        boolean ended = process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        List<String> log = Files.readAllLines(home.resolve("log"));
        assertThat(ended && process.exitValue() == 0).as(String.join("\n", log)).isTrue();
        return log;
    }
}
