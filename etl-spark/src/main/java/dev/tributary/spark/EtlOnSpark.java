package dev.tributary.spark;

import dev.tributary.cli.Etl;
import java.util.ArrayList;
import java.util.List;

/** {@code java -jar etl-spark.jar}, or spark-submit: the command line, with Spark as its engine and two more options. */
public final class EtlOnSpark {
    private EtlOnSpark() {}

    public static void main(String[] arguments) {
        System.getProperties().putIfAbsent("org.slf4j.simpleLogger.defaultLogLevel", "off");
        int status = execute(List.of(arguments));
        // A cluster manager takes an exit from the driver, even with 0, for a failure.
        if (status != 0) {
            System.exit(status);
        }
    }

    static int execute(List<String> arguments) {
        List<String> withEngine = new ArrayList<>(arguments);
        if (!arguments.isEmpty()
                && List.of("run", "validate", "graph", "preview").contains(arguments.get(0))) {
            withEngine.add(1, "--engine=" + SparkBackend.NAME);
        }
        return Etl.execute(withEngine, SparkOptions.EXTRAS);
    }
}
