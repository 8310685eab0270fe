package dev.tributary.spark.cluster;

import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The jars that executors lack: ours, and the drivers and libraries of the plugin or of {@code --classpath}. Maven adds
 * a connector or a driver only when a task needs it, which may be after Spark has started.
 */
public final class ExecutorJars {
    /** The bulk of what every executor has already. Sending any other of Spark's libraries does no harm. */
    private static final Pattern SPARKS_OWN = Pattern.compile(".*/(spark|hadoop|scala|netty|rocksdbjni)-[^/]*");

    private final Set<String> seen = new HashSet<>();

    /** Those that have not been given before. */
    List<String> unsent(ClassLoader classLoader) {
        List<URL> urls = new ArrayList<>();
        urls.add(ExecutorJars.class.getProtectionDomain().getCodeSource().getLocation());
        for (ClassLoader loader = classLoader; loader != null; loader = loader.getParent()) {
            if (loader instanceof URLClassLoader jars) {
                urls.addAll(List.of(jars.getURLs()));
            }
        }
        return urls.stream()
                .map(URL::toString)
                .filter(url -> seen.add(url)
                        && url.endsWith(".jar")
                        && !SPARKS_OWN.matcher(url).matches())
                .toList();
    }
}
