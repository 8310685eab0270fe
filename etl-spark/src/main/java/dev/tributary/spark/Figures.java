package dev.tributary.spark;

import dev.tributary.diagnostic.Log;
import dev.tributary.diagnostic.RunFailure;
import dev.tributary.driver.FlowReport;
import dev.tributary.driver.PartContext;
import dev.tributary.driver.Step;
import dev.tributary.runtime.PartialCheck;
import dev.tributary.spark.cluster.StepFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Adds up what stages did into the report of the flow's own steps. Each part counts once, however often it is tried. */
final class Figures {
    private final List<Step> steps;
    private final StageGraph graph;
    private final Log log;
    private final Map<Pipe, Long> rows = new HashMap<>();
    private final List<Map<String, Long>> counts = new ArrayList<>();
    private final long[] nanos;
    private final long[] spilledBytes;

    Figures(List<Step> steps, StageGraph graph, Log log) {
        this.steps = steps;
        this.graph = graph;
        this.log = log;
        steps.forEach(step -> counts.add(new LinkedHashMap<>()));
        nanos = new long[steps.size()];
        spilledBytes = new long[steps.size()];
    }

    void add(FlowStage stage, List<Long> rowsOut, Duration time, long spilled) {
        stage.outputs.forEach(pipe -> rows.merge(pipe, rowsOut.get(pipe.output), Long::sum));
        nanos[stage.index] += time.toNanos();
        spilledBytes[stage.index] += spilled;
    }

    void count(FlowReport.Count count) {
        counts.get(steps.stream().map(Step::name).toList().indexOf(count.component()))
                .merge(count.what(), count.amount(), Long::sum);
    }

    OfParts ofParts(List<FlowStage> stages) {
        return new OfParts(stages);
    }

    /** Takes the work of a fragment's tasks, in the order of their rows. */
    final class OfParts {
        private final List<FlowStage> stages;
        private final Map<FlowStage, List<PartialCheck>> checks = new LinkedHashMap<>();
        private final Set<String> told = new HashSet<>();

        private OfParts(List<FlowStage> stages) {
            this.stages = stages;
        }

        void add(List<Stored.Work> part) {
            for (int at = 0; at < stages.size(); at++) {
                FlowStage stage = stages.get(at);
                Stored.Work work = part.get(at);
                Figures.this.add(stage, work.rowsOut(), work.time(), work.spilledBytes());
                Map<String, Long> own = counts.get(stage.index);
                PartContext.Notes notes = work.notes();
                notes.counts().forEach((what, amount) -> own.merge(what, amount, Long::sum));
                notes.sharedCounts().forEach((what, amount) -> own.merge(what, amount, Math::max));
                notes.messages().stream()
                        .map(message -> "  " + stage.step.name() + ": " + message)
                        .filter(told::add)
                        .forEach(log::info);
                blaming(stage, () -> checks.merge(stage, notes.checks(), OfParts::plus));
            }
        }

        private static List<PartialCheck> plus(List<PartialCheck> before, List<PartialCheck> later) {
            return IntStream.range(0, later.size())
                    .mapToObj(rule -> before.get(rule).plus(later.get(rule)))
                    .toList();
        }

        void check() {
            checks.forEach((stage, all) -> blaming(stage, () -> all.forEach(PartialCheck::check)));
        }

        private void blaming(FlowStage stage, Runnable check) {
            try {
                check.run();
            } catch (RunFailure failure) {
                throw new StepFailure(stage.index, failure.orAt(stage.step.position(), stage.step.label()));
            }
        }
    }

    FlowReport report(Duration elapsed) {
        List<FlowReport.Work> work = new ArrayList<>();
        List<FlowReport.Count> all = new ArrayList<>();
        for (Step step : steps) {
            int index = work.size();
            List<Long> rowsOut = graph.outputs.get(index).stream()
                    .map(pipe -> rows.getOrDefault(pipe, 0L))
                    .toList();
            work.add(new FlowReport.Work(rowsOut, Duration.ofNanos(nanos[index]), spilledBytes[index]));
            counts.get(index).forEach((what, amount) -> all.add(new FlowReport.Count(step.name(), what, amount)));
        }
        return FlowReport.of(steps, elapsed, all, work);
    }
}
