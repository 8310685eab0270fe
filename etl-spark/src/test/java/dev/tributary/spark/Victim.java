package dev.tributary.spark;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.api.plugin.SparkPlugin;

/**
 * Holds the first executor to end two tasks since a part was staged, before the driver hears of the second, and names its
 * process in the folder {@code victim}. The run cannot end until that process has been killed.
 */
public final class Victim implements SparkPlugin {
    static final String FOLDER = "spark.victim.folder";

    @Override
    public DriverPlugin driverPlugin() {
        return null;
    }

    @Override
    public ExecutorPlugin executorPlugin() {
        return new ExecutorPlugin() {
            private Path folder;
            private int ended;

            @Override
            public void init(PluginContext context, Map<String, String> settings) {
                folder = Path.of(context.conf().get(FOLDER));
            }

            @Override
            public void onTaskSucceeded() {
                if (hasAStagedPart(folder.resolve("out"))
                        && ++ended == 2
                        && folder.resolve("victim").toFile().mkdir()
                        && folder.resolve("victim/" + ProcessHandle.current().pid())
                                .toFile()
                                .mkdir()) {
                    while (true) {
                        LockSupport.park();
                    }
                }
            }
        };
    }

    private static boolean hasAStagedPart(Path out) {
        return Stream.ofNullable(out.toFile().listFiles((parent, name) -> name.endsWith(".parts")))
                .flatMap(Arrays::stream)
                .flatMap(staging -> Stream.ofNullable(staging.list()))
                .anyMatch(parts -> parts.length > 0);
    }
}
