package dev.tributary.bench.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Follows the most physical memory that a process has had, which Linux tells only while it lives. */
final class PeakMemory implements AutoCloseable {
    private static final String LABEL = "VmHWM:";
    private static final int INTERVAL_MILLIS = 50;

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final AtomicLong kilobytes = new AtomicLong();

    void follow(Process process) {
        Path status = Path.of("/proc", Long.toString(process.pid()), "status");
        ScheduledFuture<?> unused = timer.scheduleWithFixedDelay(
                () -> read(status), INTERVAL_MILLIS, INTERVAL_MILLIS, TimeUnit.MILLISECONDS);
    }

    double megabytes() {
        return kilobytes.get() / 1024.0;
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    private void read(Path status) {
        try {
            for (String line : Files.readAllLines(status)) {
                if (line.startsWith(LABEL)) {
                    kilobytes.set(Long.parseLong(
                            line.replace(LABEL, "").replace("kB", "").strip()));
                }
            }
        } catch (IOException gone) {
            timer.shutdown();
        }
    }
}
