package dev.tributary.spark.cluster;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.runtime.Limits;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.Utils$;
import org.jspecify.annotations.Nullable;

/** A JVM can have one Spark context. Requests that run at once share it, and one that was there before them is left running. */
public final class SharedContext {
    private static final String LOCAL_FOLDER = "spark.local.dir";

    private static int users;
    private static @Nullable SparkContext own;
    private static @Nullable Path ownFolder;

    private SharedContext() {}

    /** {@code classLoader} has the drivers that tasks need. */
    public static synchronized JavaSparkContext acquire(Settings settings, Limits limits, ClassLoader classLoader) {
        SparkConf conf = settings.forAContext(limits);
        if (SparkContext$.MODULE$.getActive().isEmpty()) {
            if (settings.master().isLocal() && !conf.contains(LOCAL_FOLDER)) {
                ownFolder = privateFolderIn(limits.tempDirectory());
                conf.set(LOCAL_FOLDER, ownFolder.toString());
            }
            try {
                own = start(conf, settings, classLoader);
            } catch (RunFailure failure) {
                deleteOwnFolder();
                throw failure;
            }
        }
        users++;
        return JavaSparkContext.fromSparkContext(SparkContext.getOrCreate());
    }

    /** Unless the context was there before, and so is not ours to set up. */
    public static synchronized void send(ExecutorJars jars, ClassLoader classLoader) {
        if (own != null && !own.isLocal()) {
            jars.unsent(classLoader).forEach(own::addJar);
        }
    }

    /** Spark lets everyone read the rows that it stores. */
    private static Path privateFolderIn(Path parent) {
        try {
            return Files.createTempDirectory(
                    Files.isDirectory(parent) ? parent : Files.createDirectories(parent), "etl-spark-");
        } catch (IOException failure) {
            throw RunFailure.cannot("make a folder for Spark in " + parent, failure);
        }
    }

    private static void deleteOwnFolder() {
        if (ownFolder != null) {
            FileUtils.deleteQuietly(ownFolder.toFile());
            Utils$.MODULE$.clearLocalRootDirs();
            ownFolder = null;
        }
    }

    private static SparkContext start(SparkConf conf, Settings settings, ClassLoader classLoader) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(classLoader);
        try {
            return new SparkContext(conf);
        } catch (Exception refused) {
            // Scala throws checked exceptions without declaring them.
            String master = Wording.quoted(settings.master().url());
            throw new RunFailure(
                    RunFailure.Kind.CONNECTION,
                    null,
                    "cannot start Spark with the master " + master + ": " + SparkJob.firstLine(refused)
                            + ". Check the master and Spark's settings.");
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    /** Maven closes a plugin's class loader before the JVM exits, and the hooks that tidy up then could load no class. */
    private static void leaveNothingForTheExit(SparkConf conf) {
        for (String folder : Utils$.MODULE$.getOrCreateLocalRootDirs(conf)) {
            FileUtils.deleteQuietly(new File(folder));
        }
        Utils$.MODULE$.clearLocalRootDirs();
        ShutdownHookManager.get().clearShutdownHooks();
        // Hadoop's own hook cannot be removed, so the classes that it needs are loaded now.
        var unused = ShutdownHookManager.class.getNestMembers();
    }

    public static synchronized void release() {
        if (--users == 0 && own != null) {
            boolean interrupted = Thread.interrupted();
            own.stop();
            if (!ClassLoader.getSystemClassLoader().equals(SparkContext.class.getClassLoader())) {
                leaveNothingForTheExit(own.conf());
            }
            deleteOwnFolder();
            own = null;
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
