package dev.tributary.bench.workload;

import dev.tributary.bench.data.Scale;
import dev.tributary.bench.run.Layout;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Our side runs on Spark, and the peer's parts are put together once it has been timed. */
record SparkSetting(Path jar, Path peersJars) implements Setting {
    static SparkSetting in(Layout layout) {
        return new SparkSetting(
                layout.module().resolveSibling("etl-spark/target/etl-spark.jar"),
                layout.target().resolve("spark-sql"));
    }

    @Override
    public Optional<Path> ownJar() {
        return Optional.of(jar);
    }

    @Override
    public Optional<String> obstacle(Scale scale) {
        return Files.exists(jar) && Files.exists(peersJars)
                ? Optional.empty()
                : Optional.of("it needs mvn -Pbench,spark.");
    }

    @Override
    public Fixture open(Path data) {
        return new Fixture() {
            @Override
            public void prepare(ProcessBuilder process) {
                process.environment()
                        .putAll(Map.of("SPARK_LOCAL_IP", "127.0.0.1", "SPARK_LOCAL_HOSTNAME", "127.0.0.1"));
            }

            @Override
            public void collect(Path out) {
                if (Files.exists(out.resolve("joined"))) {
                    concatenate(out.resolve("joined"), out.resolve("joined.csv"));
                }
            }
        };
    }

    /** Each part begins with the header. */
    private static void concatenate(Path folder, Path whole) {
        try (Stream<Path> files = Files.list(folder);
                Writer out = Files.newBufferedWriter(whole)) {
            List<Path> parts = files.filter(
                            file -> file.getFileName().toString().startsWith("part-"))
                    .sorted()
                    .toList();
            for (Path part : parts) {
                try (BufferedReader in = Files.newBufferedReader(part)) {
                    String header = in.readLine();
                    out.write(part.equals(parts.get(0)) ? header + "\n" : "");
                    in.transferTo(out);
                }
                Files.delete(part);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
