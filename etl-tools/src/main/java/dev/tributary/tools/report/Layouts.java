package dev.tributary.tools.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.tributary.tools.report.Graph.Layout;
import dev.tributary.tools.report.Graph.Point;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Layouts, kept beside the report from one run to the next. Starting ELK costs more than the rest of a report, and a
 * package's shape seldom changes. The file has a line of numbers for each graph: its shape, its layout and a check.
 */
final class Layouts {
    static final String FILE = ".layouts";

    /** Raise it when {@link Elk} would lay the same graph out differently. */
    private static final int EDITION = 1;

    private final Map<String, String> kept = new HashMap<>();
    private final Map<String, String> used = new TreeMap<>();

    Layouts(Path folder) {
        try {
            for (String line : Files.readAllLines(folder.resolve(FILE))) {
                String[] fields = line.split("=", -1);
                if (fields.length == 3 && line.equals(line(fields[0], fields[1]))) {
                    kept.put(fields[0], fields[1]);
                }
            }
        } catch (IOException noneToReuse) {
            kept.clear();
        }
    }

    Layout of(Graph graph) {
        String shape = shapeOf(graph);
        String layout = kept.computeIfAbsent(
                shape, absent -> Elk.layOut(graph).stream().map(Layouts::encode).collect(joining(";")));
        used.put(shape, layout);
        return new Layout(Stream.of(layout.split(";", -1)).map(Layouts::decode).toList());
    }

    /** Those of this report only, so that the file does not grow. */
    byte[] toBytes() {
        StringBuilder text = new StringBuilder();
        used.forEach((shape, layout) -> text.append(line(shape, layout)).append('\n'));
        return text.toString().getBytes(UTF_8);
    }

    private static String line(String shape, String layout) {
        return shape + "=" + layout + "=" + (shape + layout).hashCode();
    }

    private static String shapeOf(Graph graph) {
        StringBuilder shape = new StringBuilder(EDITION + (graph.sideways() ? ">" : "v"));
        for (Graph.Size box : graph.boxes()) {
            shape.append(" " + box.width() + "x" + box.height());
        }
        for (Graph.Link link : graph.links()) {
            shape.append(" " + link.from() + ">" + link.to() + ":" + link.labelWidth());
        }
        return shape.toString();
    }

    private static String encode(List<Point> points) {
        return points.stream().map(Point::toString).collect(joining(" "));
    }

    private static List<Point> decode(String list) {
        String[] numbers = list.split(" ", -1);
        List<Point> points = new ArrayList<>();
        for (int at = 1; at < numbers.length; at += 2) {
            points.add(new Point(Integer.parseInt(numbers[at - 1]), Integer.parseInt(numbers[at])));
        }
        return points;
    }
}
