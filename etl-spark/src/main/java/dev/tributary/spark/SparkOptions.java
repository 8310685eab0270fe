package dev.tributary.spark;

import dev.tributary.cli.Extras;
import dev.tributary.diagnostic.Mistake;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.spark.cluster.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Checks {@code --master} and {@code --conf}, and makes them system properties, as spark-submit does. */
final class SparkOptions {
    private static final Extras.Option MASTER =
            new Extras.Option("master", "URL", "Spark's cluster. By default, local mode on loopback.");
    private static final Extras.Option CONF =
            new Extras.Option("conf", "NAME=VALUE", "Sets one of Spark's properties.");

    static final Extras EXTRAS = new Extras(List.of(MASTER, CONF), SparkOptions::adopt);

    private SparkOptions() {}

    private static void adopt(Function<Extras.Option, List<String>> values) {
        if (SparkOptions.class.getResource("/org/apache/spark/SparkContext.class") == null) {
            throw new Mistake(
                    "Spark is not on the class path. Keep lib/ beside this jar, or run it with spark-submit.");
        }
        Map<String, String> given = new HashMap<>();
        for (String pair : values.apply(CONF)) {
            String[] sides = pair.split("=", 2);
            if (sides.length < 2 || !sides[0].startsWith("spark.")) {
                throw new Mistake("--conf is written like --conf spark.executor.memory=8g.");
            }
            given.put(sides[0], sides[1]);
        }
        values.apply(MASTER).forEach(master -> given.put(Settings.MASTER, master));
        try {
            new Settings(given).check();
        } catch (RunFailure refused) {
            throw new Mistake(refused.reason());
        }
        given.forEach(System::setProperty);
    }
}
