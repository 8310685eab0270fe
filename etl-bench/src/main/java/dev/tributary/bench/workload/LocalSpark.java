package dev.tributary.bench.workload;

import dev.tributary.bench.Checkout;
import dev.tributary.bench.Folders;
import dev.tributary.bench.data.Scale;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Keeps Spark on loopback, and puts the peer's parts together once it has been timed. */
final class LocalSpark implements Fixture, Fixture.Open {
    @Override
    public Optional<String> obstacle(Checkout checkout, Scale scale) {
        boolean isBuilt = Files.exists(checkout.built("etl-spark", "etl-spark.jar"))
                && Files.exists(checkout.target("spark-sql"));
        return isBuilt ? Optional.empty() : Optional.of("it needs mvn -Pbench,spark.");
    }

    @Override
    public Open open(Path data) {
        return this;
    }

    @Override
    public void prepare(ProcessBuilder process) {
        process.environment().putAll(Map.of("SPARK_LOCAL_IP", "127.0.0.1", "SPARK_LOCAL_HOSTNAME", "127.0.0.1"));
    }

    /** Each part begins with the header. */
    @Override
    public void collect(Path out) throws IOException {
        if (!Files.exists(out.resolve("joined"))) {
            return;
        }
        List<Path> parts = Folders.files(out.resolve("joined")).stream()
                .filter(file -> file.getFileName().toString().startsWith("part-"))
                .toList();
        try (Writer whole = Files.newBufferedWriter(out.resolve("joined.csv"))) {
            for (Path part : parts) {
                try (BufferedReader in = Files.newBufferedReader(part)) {
                    String header = in.readLine();
                    whole.write(part.equals(parts.get(0)) ? header + "\n" : "");
                    in.transferTo(whole);
                }
                Files.delete(part);
            }
        }
    }
}
