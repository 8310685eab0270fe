package dev.tributary.tools.report;

import dev.tributary.diagnostic.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** One figure of past runs as bars from zero, the latest on the right. */
record HistoryPlot(String title, String top, String description, List<Bar> bars) {
    static final int RUNS = 60;

    /** {@code percent} is of the highest. A run that did not end well has a {@code mark}, so colour is not all that tells. */
    record Bar(String outcome, long percent, String mark, String caption) {}

    static List<HistoryPlot> of(List<Run.Past> runs) {
        return List.of(
                of("Time", runs, Run.Past::millis, millis -> Text.time((double) millis)),
                of("Rows written", runs, Run.Past::rowsOut, Wording::number));
    }

    private static HistoryPlot of(
            String title, List<Run.Past> runs, Function<Run.Past, @Nullable Long> figure, LongFunction<String> text) {
        long highest = 0;
        for (Run.Past run : runs) {
            Long value = figure.apply(run);
            highest = Math.max(highest, value == null ? 0 : value);
        }
        List<Bar> bars = new ArrayList<>();
        for (Run.Past run : runs) {
            Long value = figure.apply(run);
            bars.add(new Bar(
                    run.status(),
                    value == null || value <= 0 ? 0 : Math.max(1, Math.round(100.0 * value / highest)),
                    run.status().equals("done") ? "" : run.status().equals(Run.RUNNING) ? "…" : "×",
                    run.startedText() + ": " + run.outcome() + (value == null ? "" : ", " + text.apply(value))));
        }
        String top = text.apply(highest);
        return new HistoryPlot(
                title,
                top,
                title + " of the last " + runs.size() + " runs, at most " + top + ". The table below has each.",
                bars);
    }
}
