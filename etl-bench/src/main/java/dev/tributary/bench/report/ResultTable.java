package dev.tributary.bench.report;

import dev.tributary.bench.Rules;
import dev.tributary.bench.run.Plan;
import dev.tributary.bench.run.Result;
import dev.tributary.bench.run.Series;
import dev.tributary.bench.run.Size;
import dev.tributary.bench.workload.Workload;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;

/** The report, in Markdown. */
public final class ResultTable {
    private static final int FIGURES = 8;

    private final double scale;
    private final Plan plan;
    private final StringBuilder rows = new StringBuilder();
    private final Map<String, Series> usualSeconds = new HashMap<>();

    public ResultTable(double scale, Plan plan) {
        this.scale = scale;
        this.plan = plan;
    }

    public void add(Workload workload, Size size, Result result) {
        Series seconds = result.cli().seconds();
        if (size == Size.USUAL) {
            usualSeconds.put(workload.name(), seconds);
        }
        Series usual = size == Size.LARGE ? usualSeconds.get(workload.name()) : null;
        List<String> figures = List.of(
                median("%.2f", seconds),
                median("%.2f", result.maven().seconds()),
                median("%.2f", result.peer().seconds()),
                median("%.2f", seconds.dividedBy(result.peer().seconds())),
                median("%.2f", seconds.dividedBy(result.baseline().seconds())),
                usual == null ? "" : median("%.1f", seconds.dividedBy(usual)),
                median("%.0f", result.cli().megabytes()),
                median("%.0f", result.peer().megabytes()));
        addRow(workload, size, figures, plan.compares() ? "verified" : "not compared");
    }

    public void addUnmeasured(Workload workload, Size size, String outcome) {
        addRow(workload, size, Collections.nCopies(FIGURES, ""), outcome);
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
                """.formatted(rows, Rules.THREADS, scale, plan.rounds(), Machine.describe());
    }

    private void addRow(Workload workload, Size size, List<String> figures, String outcome) {
        rows.append("| %s | %s | %s | %s | %s |\n"
                .formatted(
                        workload.name(), size.label(), workload.peer().name(), String.join(" | ", figures), outcome));
    }

    private static String median(String format, Series series) {
        OptionalDouble median = series.median();
        return median.isPresent() ? String.format(Locale.ROOT, format, median.getAsDouble()) : "";
    }
}
