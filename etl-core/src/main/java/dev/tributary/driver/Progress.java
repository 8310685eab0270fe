package dev.tributary.driver;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.Wording;
import dev.tributary.runtime.Completion;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** Says how far a data flow has come: by a bar where the log can redraw one, and otherwise by an occasional line. */
final class Progress {
    private static final long FIRST_BAR = Duration.ofMillis(500).toNanos();
    private static final long BETWEEN_BARS = Duration.ofMillis(200).toNanos();
    private static final long FIRST_LINE = Duration.ofSeconds(5).toNanos();
    private static final long MOST_BETWEEN_LINES = Duration.ofMinutes(1).toNanos();
    private static final int BAR_WIDTH = 16;

    private final List<OperatorNode> nodes;
    private final Log log;
    private long nextBar = FIRST_BAR;
    private long nextLine = FIRST_LINE;

    Progress(List<OperatorNode> nodes, Log log) {
        this.nodes = nodes;
        this.log = log;
    }

    /** Cheap unless something is due. */
    void show(long nanos) {
        if (nanos < nextBar) {
            return;
        }
        nextBar = nanos + BETWEEN_BARS;
        long rows = nodes.stream()
                .filter(node -> node.inlets.isEmpty())
                .flatMapToLong(node -> Arrays.stream(node.rowsOut))
                .sum();
        OptionalDouble done = fractionDone();
        String figures = figures(rows, done, nanos);
        if (!log.status(bar(done, nanos) + " " + figures) && nanos >= nextLine) {
            nextLine = nanos + Math.min(nanos, MOST_BETWEEN_LINES);
            log.info("  after " + clock(nanos / 1e9) + ": " + figures);
        }
    }

    void clear() {
        log.status("");
    }

    /**
     * Reading a source and emptying a sort each count for the bytes that lie behind them. Empty while a source that
     * cannot tell its size is being read.
     */
    private OptionalDouble fractionDone() {
        Map<OperatorNode, Double> bytes = new HashMap<>();
        double done = 0;
        double total = 0;
        for (OperatorNode node : nodes) {
            Completion share = node.share();
            if (share == null && node.inlets.isEmpty() && !node.hasEnded()) {
                return OptionalDouble.empty();
            }
            double weight = share != null && node.inlets.isEmpty() ? share.total() : 0;
            for (OperatorNode.Inlet inlet : node.inlets) {
                weight += bytes.getOrDefault(inlet.producer(), 0.0);
            }
            bytes.put(node, weight);
            if (share != null) {
                total += weight;
                done += weight * (node.hasEnded() ? 1 : share.fraction());
            }
        }
        return done == 0 ? OptionalDouble.empty() : OptionalDouble.of(done / total);
    }

    static String figures(long rows, OptionalDouble done, long nanos) {
        double seconds = nanos / 1e9;
        String pace = Wording.count(rows, "row") + ", " + Wording.number(Math.round(rows / seconds)) + " rows/s";
        if (done.isEmpty()) {
            return pace;
        }
        double fraction = done.getAsDouble();
        return Math.min(99, (int) (100 * fraction)) + "%, " + pace + ", "
                + clock(Math.ceil(seconds * (1 - fraction) / fraction)) + " left";
    }

    /** With no end in sight, a mark travels along it. */
    static String bar(OptionalDouble done, long nanos) {
        String filled = done.isPresent()
                ? "=".repeat((int) (done.getAsDouble() * (BAR_WIDTH - 1))) + ">"
                : " ".repeat((int) (nanos / BETWEEN_BARS % (BAR_WIDTH - 2))) + "<=>";
        return "[" + filled + " ".repeat(BAR_WIDTH - filled.length()) + "]";
    }

    private static String clock(double seconds) {
        long whole = (long) seconds;
        if (whole < 60) {
            return whole + " s";
        }
        return whole < 3600
                ? whole / 60 + " min " + whole % 60 + " s"
                : whole / 3600 + " h " + whole / 60 % 60 + " min";
    }
}
