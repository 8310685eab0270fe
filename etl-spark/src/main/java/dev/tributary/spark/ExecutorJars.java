package dev.tributary.spark;

import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The jars that executors lack: ours, and the drivers and libraries of the plugin or of {@code --classpath}. */
final class ExecutorJars {
    /** The bulk of what every executor has already. Sending any other of Spark's libraries does no harm. */
    private static final Pattern SPARKS_OWN = Pattern.compile(".*/(spark|hadoop|scala|netty|rocksdbjni)-[^/]*");

    private ExecutorJars() {}

    static List<String> of(ClassLoader classLoader) {
        List<URL> urls = new ArrayList<>();
        urls.add(ExecutorJars.class.getProtectionDomain().getCodeSource().getLocation());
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
}
