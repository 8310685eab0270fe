package dev.tributary.jdbc.replicate.copy;

import static java.util.stream.Collectors.joining;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Wording;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/** Counts each table's rows, and says how far the run has come. Safe for any thread. */
final class Tally {
    private static final long FIRST_STATUS = Duration.ofMillis(500).toNanos();
    private static final long BETWEEN_STATUSES = Duration.ofMillis(200).toNanos();
    private static final long FIRST_LINE = Duration.ofSeconds(5).toNanos();
    private static final long MOST_BETWEEN_LINES = Duration.ofMinutes(1).toNanos();

    private final Log log;
    private final int tables;
    private final long start = System.nanoTime();
    private final Map<String, Long> underWay = new LinkedHashMap<>();
    private int done;
    private long nextStatus = FIRST_STATUS;
    private long nextLine = FIRST_LINE;

    Tally(int tables, Log log) {
        this.tables = tables;
        this.log = log;
    }

    synchronized void read(String table, long rows) {
        underWay.merge(table, rows, Long::sum);
        long nanos = System.nanoTime() - start;
        if (nanos < nextStatus) {
            return;
        }
        nextStatus = nanos + BETWEEN_STATUSES;
        String figures = underWay.entrySet().stream()
                .map(one -> one.getKey() + " " + Wording.count(one.getValue(), "row"))
                .collect(joining("; ", done + " of " + Wording.count(tables, "table") + " read; ", ""));
        if (!log.status(figures) && nanos >= nextLine) {
            nextLine = nanos + Math.min(nanos, MOST_BETWEEN_LINES);
            log.info("  after " + Duration.ofNanos(nanos).toSeconds() + " s: " + figures);
        }
    }

    synchronized void finish(String table) {
        underWay.remove(table);
        done++;
    }

    void clear() {
        log.status("");
    }
}
