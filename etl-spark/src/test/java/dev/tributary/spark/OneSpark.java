package dev.tributary.spark;

import dev.tributary.diagnostic.Secrets;
import dev.tributary.driver.RunSession;
import dev.tributary.runtime.Limits;
import dev.tributary.spark.cluster.Cluster;
import dev.tributary.spark.cluster.Settings;
import dev.tributary.spark.cluster.SharedContext;
import dev.tributary.spark.cluster.TaskLimits;
import java.nio.file.Path;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Keeps one Spark context for all the tests of a JVM, since starting one takes longer than a test. */
public final class OneSpark implements BeforeAllCallback {
    static void acquire() {
        SharedContext.acquire(
                new Settings(Map.of()),
                Limits.of(64 << 20, 2, Path.of(System.getProperty("java.io.tmpdir"))),
                OneSpark.class.getClassLoader());
    }

    static JavaSparkContext context() {
        return JavaSparkContext.fromSparkContext(SparkContext.getOrCreate());
    }

    /** What a data flow with this budget would have. */
    public static Cluster cluster(Map<String, String> settings, long memory) {
        // With one thread it holds nothing that needs closing.
        RunSession session = new RunSession(
                Limits.of(memory, 1, Path.of("")), TaskLimits.SILENT, new Secrets(), OneSpark.class.getClassLoader());
        return new Cluster(OneSpark::context, new Settings(settings), session);
    }

    public static int jobsStartedBy(Runnable work) {
        int before = context().sc().dagScheduler().numTotalJobs();
        work.run();
        return context().sc().dagScheduler().numTotalJobs() - before;
    }

    @Override
    public void beforeAll(ExtensionContext context) {
        context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).getOrComputeIfAbsent(OneSpark.class, key -> {
            acquire();
            return (AutoCloseable) SharedContext::release;
        });
    }
}
