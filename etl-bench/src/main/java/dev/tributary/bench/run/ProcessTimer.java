package dev.tributary.bench.run;

import dev.tributary.bench.Folders;
import dev.tributary.bench.Processes;
import dev.tributary.bench.run.Timings.Cost;
import dev.tributary.bench.workload.Fixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.function.Uncheck;

/** Times processes from start to exit, and follows their peak memory, which Linux tells only while they live. */
record ProcessTimer(Fixture.Open fixture) {
    private static final Pattern PEAK_KILOBYTES = Pattern.compile("VmHWM:\\s*(\\d+)");
    private static final int INTERVAL_MILLIS = 50;

    /** Empties the folder but for its state, and runs the process there. What it prints goes to a log beside the folder. */
    Cost time(ProcessBuilder builder, Path out) throws IOException {
        Cost cost = timeIdle(builder, out);
        fixture.collect(out);
        // A peer that does not flush would otherwise leave its writing to the disk to slow the next process.
        Folders.flush(out);
        return cost;
    }

    /** The same for a process that leaves no result. */
    Cost timeIdle(ProcessBuilder builder, Path out) throws IOException {
        Folders.emptyButForState(Files.createDirectories(out));
        builder.directory(out.toFile());
        // Each of these would slip flags into the JVM.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        fixture.prepare(builder);

        AtomicLong kilobytes = new AtomicLong();
        ScheduledExecutorService poller = Executors.newSingleThreadScheduledExecutor();
        long start = System.nanoTime();
        try {
            Processes.run(builder, out.resolveSibling(out.getFileName() + ".log"), process -> {
                Runnable poll = () -> readPeak(process, kilobytes);
                var unused =
                        poller.scheduleWithFixedDelay(poll, INTERVAL_MILLIS, INTERVAL_MILLIS, TimeUnit.MILLISECONDS);
            });
        } finally {
            poller.shutdownNow();
        }
        return new Cost((System.nanoTime() - start) / 1e9, kilobytes.get() / 1024.0);
    }

    /** Throws once the process has gone, or where there is no /proc, which ends the polling. */
    private static void readPeak(Process process, AtomicLong kilobytes) {
        Path status = Path.of("/proc", Long.toString(process.pid()), "status");
        Matcher peak = PEAK_KILOBYTES.matcher(Uncheck.get(() -> Files.readString(status)));
        if (peak.find()) {
            kilobytes.set(Long.parseLong(peak.group(1)));
        }
    }
}
