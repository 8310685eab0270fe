package dev.tributary.spark;

import dev.tributary.cli.Etl;
import dev.tributary.engine.Outcome;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** {@code java -jar etl-spark.jar}, or spark-submit: the command line, with Spark as its engine and two more options. */
public final class EtlOnSpark {
    private static final String HELP = """

            On Spark, also:
              --master URL       The cluster. By default, local mode on loopback.
              --conf NAME=VALUE  Sets one of Spark's properties.""";

    private EtlOnSpark() {}

    public static void main(String[] arguments) {
        System.getProperties().putIfAbsent("org.slf4j.simpleLogger.defaultLogLevel", "off");
        if (EtlOnSpark.class.getResource("/org/apache/spark/SparkContext.class") == null) {
            refuse("Spark is not on the class path. Keep lib/ beside this jar, or run it with spark-submit.");
        }
        List<String> rest = new ArrayList<>();
        for (Iterator<String> given = List.of(arguments).iterator(); given.hasNext(); ) {
            String argument = given.next();
            String[] option = argument.split("=", 2);
            if (rest.contains("--") || !List.of("--master", "--conf").contains(option[0])) {
                rest.add(argument);
                continue;
            }
            String value = option.length == 2 ? option[1] : given.hasNext() ? given.next() : "";
            String[] setting =
                    option[0].equals("--master") ? new String[] {Settings.MASTER, value} : value.split("=", 2);
            if (value.isEmpty() || setting.length < 2 || !setting[0].startsWith("spark.")) {
                refuse(option[0] + " is written like --master spark://host:7077 or --conf spark.executor.memory=8g.");
            }
            System.setProperty(setting[0], setting[1]);
        }
        if (!rest.isEmpty() && List.of("run", "validate", "graph", "preview").contains(rest.get(0))) {
            rest.add(1, "--engine=" + SparkBackend.NAME);
        }
        int status = Etl.execute(rest);
        if (rest.contains("--help") || rest.contains("-h")) {
            System.out.println(HELP);
        }
        // A cluster manager takes an exit from the driver, even with 0, for a failure.
        if (status != 0) {
            System.exit(status);
        }
    }

    private static void refuse(String why) {
        System.err.println("etl: " + why);
        System.exit(Outcome.Status.INVALID.exitCode());
    }
}
