package dev.tributary.spark.cluster;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import dev.tributary.runtime.Limits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.network.util.JavaUtils;
import org.apache.spark.util.Utils;

/** Spark's settings: those of the request over the system's properties, which spark-submit sets, and ours for the rest. */
public final class Settings {
    public static final String PART_BYTES = "spark.tributary.partBytes";
    public static final String BROADCAST_BYTES = "spark.tributary.broadcastBytes";
    public static final String MASTER = "spark.master";

    private static final String LOOPBACK = "127.0.0.1";

    private final Map<String, String> given = new HashMap<>();

    public Settings(Map<String, String> properties) {
        System.getProperties().stringPropertyNames().forEach(name -> given.put(name, System.getProperty(name)));
        given.putAll(properties);
        given.keySet().removeIf(name -> !name.startsWith("spark."));
    }

    /** Throws unless the master is well formed, and our own settings exist and have sizes. */
    public void check() {
        List<String> ours = List.of(PART_BYTES, BROADCAST_BYTES);
        for (String name : given.keySet()) {
            if (name.startsWith("spark.tributary.") && !ours.contains(name)) {
                throw RunFailure.other("there is no setting " + name + ". " + Wording.suggest(name, ours));
            }
        }
        partBytes();
        broadcastBytes();
        master().check();
    }

    public long partBytes() {
        return size(PART_BYTES, "128m", 1);
    }

    public long broadcastBytes() {
        return size(BROADCAST_BYTES, "32m", 0);
    }

    private long size(String name, String fallback, long least) {
        String text = given.getOrDefault(name, fallback);
        try {
            long bytes = JavaUtils.byteStringAsBytes(text);
            if (bytes >= least) {
                return bytes;
            }
        } catch (IllegalArgumentException notASize) {
            // Reported below.
        }
        throw RunFailure.other(name + " cannot be " + Wording.quoted(text) + ". Write it like " + fallback + ".");
    }

    public boolean isLocal() {
        return master().isLocal();
    }

    Master master() {
        return new Master(given.getOrDefault(MASTER, "local"));
    }

    /** Only a cluster on other machines needs to reach the driver by another address. */
    private boolean staysOnThisMachine() {
        return master().isOnLoopback() && !given.containsKey("spark.driver.host");
    }

    public SparkConf asGiven() {
        // Maven's logger and that of java -jar both read these. Under spark-submit, the cluster's own settings hold.
        for (String library : List.of("org.apache.spark", "org.apache.hadoop", "org.sparkproject")) {
            System.getProperties().putIfAbsent("org.slf4j.simpleLogger.log." + library, "off");
        }
        if (staysOnThisMachine()) {
            // Before any of Spark's settings is read, since their defaults would look up this machine's name and
            // address.
            Utils.setCustomHostname(LOOPBACK);
        }
        SparkConf conf = new SparkConf(false);
        given.forEach(conf::set);
        return conf;
    }

    SparkConf forAContext(Limits limits) {
        SparkConf conf = asGiven()
                .setIfMissing(MASTER, "local[" + limits.threads() + "]")
                .setIfMissing("spark.app.name", "Tributary")
                .setIfMissing("spark.ui.enabled", "false")
                .setIfMissing("spark.ui.showConsoleProgress", "false")
                // Our operators keep their own budget, beside Spark's.
                .setIfMissing("spark.memory.fraction", "0.3")
                // A stream holds on to every block that has passed since it was last reset.
                .setIfMissing("spark.serializer.objectStreamReset", "2")
                // Whatever a cluster prefers: blocks are bytes already, and Kryo cannot build the JDK's immutable
                // lists.
                .set("spark.serializer", "org.apache.spark.serializer.JavaSerializer");
        if (staysOnThisMachine()) {
            conf.set("spark.driver.host", LOOPBACK).setIfMissing("spark.driver.bindAddress", LOOPBACK);
        }
        if (master().isLocal()) {
            // No network lies between the tasks.
            conf.setIfMissing("spark.shuffle.compress", "false")
                    // Other users of the machine can reach loopback too. Spark makes up the secret.
                    .setIfMissing("spark.authenticate", "true")
                    // The executor is this JVM, which may be Maven's.
                    .setIfMissing("spark.executor.killOnFatalError.depth", "0");
        }
        return conf;
    }
}
