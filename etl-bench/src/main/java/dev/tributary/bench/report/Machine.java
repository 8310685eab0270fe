package dev.tributary.bench.report;

import com.sun.management.OperatingSystemMXBean;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Locale;

/** The hardware and the JVM that the figures belong to. */
final class Machine {
    private static final String MODEL_LABEL = "Model name:";
    private static final String UNKNOWN_MODEL = "unknown processor";

    private Machine() {}

    static String describe() {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        return String.format(
                Locale.ROOT,
                "%d cores (%s, %s), %.1f GiB, %s, %s %s.",
                system.getAvailableProcessors(),
                processorModel(),
                system.getArch(),
                system.getTotalMemorySize() / (double) (1 << 30),
                system.getName(),
                System.getProperty("java.vm.name"),
                Runtime.version());
    }

    /** Java does not know the model, and on ARM neither does /proc/cpuinfo. */
    private static String processorModel() {
        ProcessBuilder lscpu = new ProcessBuilder("lscpu");
        lscpu.environment().put("LC_ALL", "C");
        try (BufferedReader output = lscpu.start().inputReader()) {
            return output.lines()
                    .map(String::strip)
                    .filter(line -> line.startsWith(MODEL_LABEL))
                    .map(line -> line.substring(MODEL_LABEL.length()).strip())
                    .findFirst()
                    .orElse(UNKNOWN_MODEL);
        } catch (IOException notInstalled) {
            return UNKNOWN_MODEL;
        }
    }
}
