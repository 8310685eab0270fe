package dev.tributary.spark;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.runtime.Limits;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/** A JVM can have one Spark context. Requests that run at once share it, and one that was there before them is left running. */
final class SharedContext {
    private static int users;
    private static @Nullable SparkContext own;

    private SharedContext() {}

    /** {@code classLoader} has the drivers that tasks need. */
    static synchronized JavaSparkContext acquire(Settings settings, Limits limits, ClassLoader classLoader) {
        SparkConf conf = settings.forAContext(limits);
        if (SparkContext$.MODULE$.getActive().isEmpty()) {
            own = start(conf, settings, classLoader);
        }
        users++;
        return JavaSparkContext.fromSparkContext(SparkContext.getOrCreate());
    }

    private static SparkContext start(SparkConf conf, Settings settings, ClassLoader classLoader) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(classLoader);
        try {
            SparkContext context = new SparkContext(conf);
            if (!settings.isLocal()) {
                ExecutorJars.of(classLoader).forEach(context::addJar);
            }
            return context;
        } catch (Exception refused) {
            // Scala throws checked exceptions without declaring them.
            throw new RunFailure(
                    RunFailure.Kind.CONNECTION,
                    null,
                    "cannot start Spark with the master " + Wording.quoted(settings.master()) + ": "
                            + String.valueOf(refused.getMessage())
                                    .lines()
                                    .findFirst()
                                    .orElse("") + ". Check the master and Spark's settings.");
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    static synchronized void release() {
        if (--users == 0 && own != null) {
            boolean interrupted = Thread.interrupted();
            own.stop();
            own = null;
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
