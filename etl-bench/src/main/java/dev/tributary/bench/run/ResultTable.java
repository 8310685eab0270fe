package dev.tributary.bench.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.OperatingSystemMXBean;
import dev.tributary.bench.Processes;
import dev.tributary.bench.data.Scale;
import dev.tributary.bench.run.Timings.Side;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Scanner;

/** The report, in Markdown. */
public final class ResultTable {
    private final double scale;
    private final int rounds;
    private final StringBuilder rows = new StringBuilder();
    private final Map<String, double[]> usualSeconds = new HashMap<>();

    public ResultTable(double scale, int rounds) {
        this.scale = scale;
        this.rounds = rounds;
    }

    public void add(String workload, Scale.Size size, String peer, Timings timings, String outcome) {
        double[] seconds = timings.seconds(Side.CLI);
        if (size == Scale.Size.USUAL) {
            usualSeconds.put(workload, seconds);
        }
        double[] usual = size == Scale.Size.LARGE ? usualSeconds.get(workload) : null;
        List<String> cells = List.of(
                workload,
                size.name().toLowerCase(Locale.ROOT),
                peer,
                median("%.2f", seconds),
                median("%.2f", timings.seconds(Side.MAVEN)),
                median("%.2f", timings.seconds(Side.PEER)),
                median("%.2f", Timings.ratios(seconds, timings.seconds(Side.PEER))),
                median("%.2f", Timings.ratios(seconds, timings.seconds(Side.UNLIMITED))),
                usual == null ? "" : median("%.1f", Timings.ratios(seconds, usual)),
                median("%.0f", timings.megabytes(Side.CLI)),
                median("%.0f", timings.megabytes(Side.PEER)),
                outcome);
        rows.append("| ").append(String.join(" | ", cells)).append(" |\n");
    }

    public String toMarkdown() {
        return """
                | Workload | Size | Peer | CLI (s) | Maven (s) | Peer (s) | CLI / peer | CLI / unlimited heap \
                | CLI / usual size | CLI (MB) | Peer (MB) | Output |
                |---|---|---|--:|--:|--:|--:|--:|--:|--:|--:|---|
                %s
                Whole processes on %s threads, at scale %s. Each figure is a median over the rounds (%s), \
                and each ratio is taken within a round. Maven's own start-up is subtracted. \
                Megabytes are the peak of the whole process.
                %s
                """.formatted(rows, Processes.THREADS, scale, rounds, machine());
    }

    private static String median(String format, double[] values) {
        OptionalDouble median = Timings.median(values);
        return median.isPresent() ? String.format(Locale.ROOT, format, median.getAsDouble()) : "";
    }

    private static String machine() {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        return String.format(
                Locale.ROOT,
                "%d cores (%s, %s), %.1f GiB, %s, %s %s.",
                system.getAvailableProcessors(),
                processorModel().orElse("unknown processor"),
                system.getArch(),
                system.getTotalMemorySize() / (double) (1 << 30),
                system.getName(),
                System.getProperty("java.vm.name"),
                Runtime.version());
    }

    /** Java does not know the model, and on ARM neither does /proc/cpuinfo. */
    private static Optional<String> processorModel() {
        ProcessBuilder lscpu = new ProcessBuilder("lscpu");
        lscpu.environment().put("LC_ALL", "C");
        try (Scanner output = new Scanner(lscpu.start().getInputStream(), UTF_8)) {
            return output.findAll("Model name: *(.+)").findFirst().map(found -> found.group(1));
        } catch (IOException notInstalled) {
            return Optional.empty();
        }
    }
}
