package dev.tributary.runtime;

import static java.util.stream.Collectors.joining;

import dev.tributary.diagnostic.Wording;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The figures of a data flow, at its end or so far. */
public record FlowReport(Duration elapsed, List<Route> routes, List<Count> counts, long spilledBytes) {
    /** The rows that went from an output to a component. */
    public record Route(String from, String to, long rows) {}

    public record Count(String component, String what, long amount) {}

    /** The figures of two runs of one data flow together. */
    public FlowReport plus(FlowReport other) {
        Map<List<String>, Long> amounts = new LinkedHashMap<>();
        Stream.concat(counts.stream(), other.counts.stream())
                .forEach(count -> amounts.merge(List.of(count.component, count.what), count.amount, Long::sum));
        return new FlowReport(
                elapsed.plus(other.elapsed),
                IntStream.range(0, routes.size())
                        .mapToObj(at -> new Route(
                                routes.get(at).from,
                                routes.get(at).to,
                                routes.get(at).rows + (at < other.routes.size() ? other.routes.get(at).rows : 0)))
                        .toList(),
                amounts.entrySet().stream()
                        .map(sum -> new Count(sum.getKey().get(0), sum.getKey().get(1), sum.getValue()))
                        .toList(),
                spilledBytes + other.spilledBytes);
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
        String spill = spilledBytes == 0 ? "" : ", spilling " + Wording.number(Math.max(1, spilledBytes >> 20)) + " MB";
        lines.add("  done in " + tenths / 10 + "." + tenths % 10 + " s" + spill);
        return lines;
    }

    String progress() {
        return routes.stream()
                .filter(route -> route.rows > 0)
                .map(route -> route.from + " " + Wording.number(route.rows))
                .distinct()
                .collect(joining(", ", "  rows after " + elapsed.toSeconds() + " s: ", ""));
    }
}
