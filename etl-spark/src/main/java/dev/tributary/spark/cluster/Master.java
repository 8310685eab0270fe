package dev.tributary.spark.cluster;

import dev.tributary.diagnostic.RunFailure;
import dev.tributary.diagnostic.Wording;
import java.util.ServiceLoader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.scheduler.ExternalClusterManager;

/** What the URL of a master says, without starting Spark or reaching any machine. */
record Master(String url) {
    private static final String COUNT = "0*[1-9]\\d{0,8}";
    private static final Pattern LOCAL =
            Pattern.compile("local(?:\\[(\\*|" + COUNT + ")(?:\\s*,\\s*" + COUNT + ")?])?");
    private static final Pattern LOCAL_CLUSTER = Pattern.compile("local-cluster\\[\\s*\\d+(\\s*,\\s*\\d+){2}\\s*]");
    private static final Pattern HOST_AND_PORT = Pattern.compile("(?:[\\w.-]+|\\[[^]]+]):(\\d{1,5})");
    private static final String STANDALONE = "spark://";
    private static final int LAST_PORT = 65_535;

    /** Throws unless Spark, or a cluster manager beside it, knows the form. */
    void check() {
        if (!isLocal() && !isStandalone() && !LOCAL_CLUSTER.matcher(url).matches() && !hasAManager()) {
            throw RunFailure.other("the master cannot be " + Wording.quoted(url)
                    + ". Write it like local[4] or spark://host:7077, or use spark-submit for yarn and k8s://.");
        }
    }

    boolean isLocal() {
        return LOCAL.matcher(url).matches();
    }

    boolean isOnLoopback() {
        return isLocal() || url.matches("\\w+://(localhost|127\\.0\\.0\\.1)(:\\d+)?");
    }

    /** How many tasks run at once in this JVM. */
    int localSlots() {
        Matcher local = LOCAL.matcher(url);
        if (!local.matches()) {
            return 0;
        }
        String threads = local.group(1);
        if (threads == null) {
            return 1;
        }
        return threads.equals("*") ? Runtime.getRuntime().availableProcessors() : Integer.parseInt(threads);
    }

    private boolean isStandalone() {
        return url.startsWith(STANDALONE)
                && Stream.of(url.substring(STANDALONE.length()).split(",", -1))
                        .map(HOST_AND_PORT::matcher)
                        .allMatch(address -> address.matches() && Integer.parseInt(address.group(1)) <= LAST_PORT);
    }

    private boolean hasAManager() {
        return ServiceLoader.load(ExternalClusterManager.class).stream()
                .anyMatch(manager -> manager.get().canCreate(url));
    }
}
