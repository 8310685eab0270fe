package dev.tributary.spark.cluster;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.runtime.Limits;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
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

    /** The bulk of what every executor has already. Sending any other of Spark's libraries does no harm. */
    private static final Pattern SPARKS_OWN = Pattern.compile(".*/(spark|hadoop|scala|netty|rocksdbjni)-[^/]*");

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
            SparkContext context = new SparkContext(conf);
            if (!settings.master().isLocal()) {
                jarsFor(classLoader).forEach(context::addJar);
            }
            return context;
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

    /** The jars that executors lack: ours, and the drivers and libraries of the plugin or of {@code --classpath}. */
    private static List<String> jarsFor(ClassLoader classLoader) {
        List<URL> urls = new ArrayList<>();
        urls.add(SharedContext.class.getProtectionDomain().getCodeSource().getLocation());
        for (ClassLoader loader = classLoader; loader != null; loader = loader.getParent()) {
            if (loader instanceof URLClassLoader jars) {
                urls.addAll(List.of(jars.getURLs()));
            }
        }
        return urls.stream()
                .map(URL::toString)
                .filter(url -> url.endsWith(".jar") && !SPARKS_OWN.matcher(url).matches())
                .distinct()
                .toList();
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
