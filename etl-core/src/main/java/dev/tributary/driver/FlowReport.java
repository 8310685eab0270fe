package dev.tributary.driver;

import dev.tributary.diagnostic.Wording;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The figures of a data flow, at its end or so far. */
public record FlowReport(Duration elapsed, List<Route> routes, List<Count> counts, List<Work> steps) {
    /** The rows that went from an output to a component. */
    public record Route(String from, String to, long rows) {}

    public record Count(String component, String what, long amount) {}

    /** What one step did. {@code rowsOut} has a figure for each of its outputs. */
    public record Work(List<Long> rowsOut, Duration time, long spilledBytes) {
        Work plus(Work other) {
            return new Work(
                    pairwise(rowsOut, other.rowsOut, Long::sum),
                    time.plus(other.time),
                    spilledBytes + other.spilledBytes);
        }
    }

    /** {@code work} is that of each step. The routes come in the order of the outputs that they begin at. */
    public static FlowReport of(List<Step> steps, Duration elapsed, List<Count> counts, List<Work> work) {
        Map<Step.Feed, List<Route>> byOutput =
                new TreeMap<>(Comparator.comparingInt(Step.Feed::step).thenComparingInt(Step.Feed::output));
        for (Step step : steps) {
            for (Step.Feed feed : step.inputs()) {
                String from = steps.get(feed.step()).outputs().get(feed.output());
                long rows = work.get(feed.step()).rowsOut.get(feed.output());
                byOutput.computeIfAbsent(feed, first -> new ArrayList<>()).add(new Route(from, step.name(), rows));
            }
        }
        return new FlowReport(
                elapsed, byOutput.values().stream().flatMap(List::stream).toList(), counts, work);
    }

    public long spilledBytes() {
        return steps.stream().mapToLong(Work::spilledBytes).sum();
    }

    /** The figures of two runs of one data flow together. */
    public FlowReport plus(FlowReport other) {
        Map<List<String>, Long> amounts = new LinkedHashMap<>();
        Stream.concat(counts.stream(), other.counts.stream())
                .forEach(count -> amounts.merge(List.of(count.component, count.what), count.amount, Long::sum));
        return new FlowReport(
                elapsed.plus(other.elapsed),
                pairwise(routes, other.routes, (one, two) -> new Route(one.from, one.to, one.rows + two.rows)),
                amounts.entrySet().stream()
                        .map(sum -> new Count(sum.getKey().get(0), sum.getKey().get(1), sum.getValue()))
                        .toList(),
                pairwise(steps, other.steps, Work::plus));
    }

    private static <T> List<T> pairwise(List<T> first, List<T> second, BinaryOperator<T> sum) {
        return IntStream.range(0, first.size())
                .mapToObj(at -> at < second.size() ? sum.apply(first.get(at), second.get(at)) : first.get(at))
                .toList();
    }

    /** The rows on every path as an aligned table, and then the other figures. */
    public List<String> summary() {
        int widest = 0;
        for (Route route : routes) {
            widest = Math.max(widest, Wording.number(route.rows).length());
        }
        List<String> lines = new ArrayList<>();
        for (Route route : routes) {
            String rows = Wording.number(route.rows);
            lines.add(" ".repeat(2 + widest - rows.length()) + rows + (route.rows == 1 ? " row   " : " rows  ")
                    + route.from + " -> " + route.to);
        }
        for (Count count : counts) {
            lines.add("  " + count.component + ": " + count.what + ": " + Wording.number(count.amount));
        }
        long tenths = (elapsed.toMillis() + 50) / 100;
        long spilledBytes = spilledBytes();
        String spill = spilledBytes == 0 ? "" : ", spilling " + Wording.number(Math.max(1, spilledBytes >> 20)) + " MB";
        lines.add("  done in " + tenths / 10 + "." + tenths % 10 + " s" + spill);
        return lines;
    }
}
