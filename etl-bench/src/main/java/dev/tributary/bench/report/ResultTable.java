package dev.tributary.bench.report;

import dev.tributary.bench.Rules;
import dev.tributary.bench.run.Result;
import dev.tributary.bench.run.Series;
import dev.tributary.bench.run.Timings;
import dev.tributary.bench.workload.Workload;
import java.util.Locale;
import java.util.OptionalDouble;

/** The report, in Markdown. */
public final class ResultTable {
    private final double scale;
    private final int rounds;
    private final StringBuilder rows = new StringBuilder();

    public ResultTable(double scale, int rounds) {
        this.scale = scale;
        this.rounds = rounds;
    }

    public void add(Workload workload, Result result) {
        Timings timings = result.timings();
        addRow(
                workload.name(),
                median(timings.cli()),
                median(timings.maven()),
                workload.peer().name(),
                median(timings.peer()),
                median(timings.cli().dividedBy(timings.peer())),
                median(timings.cli().dividedBy(timings.baseline())),
                result.verified() ? "verified" : "not compared");
    }

    public void addUnmeasured(Workload workload, String outcome) {
        addRow(workload.name(), "", "", workload.peer().name(), "", "", "", outcome);
    }

    public String toMarkdown() {
        return """
                | Workload | CLI (s) | Maven (s) | Peer | Peer (s) | CLI / peer | CLI / unlimited heap | Output |
                |---|--:|--:|---|--:|--:|--:|---|
                %s
                Whole processes on %s threads, at scale %s. Each figure is a median over the rounds (%s), \
                and each ratio is taken within a round. Maven's own start-up is subtracted.

                %s
                """.formatted(rows, Rules.THREADS, scale, rounds, Machine.describe());
    }

    private void addRow(String... cells) {
        rows.append("| ").append(String.join(" | ", cells)).append(" |\n");
    }

    private static String median(Series series) {
        OptionalDouble median = series.median();
        return median.isPresent() ? String.format(Locale.ROOT, "%.2f", median.getAsDouble()) : "";
    }
}
