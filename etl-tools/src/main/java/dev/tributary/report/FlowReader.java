package dev.tributary.report;

import dev.tributary.data.Schema;
import dev.tributary.driver.FlowReport;
import dev.tributary.outline.FlowSketch.Part;
import dev.tributary.outline.FlowSketch.Wire;
import dev.tributary.outline.Outline;
import dev.tributary.plan.Port;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a data flow and its figures into a report's records. */
final class FlowReader {
    private final List<Part> parts;
    private final @Nullable FlowReport figures;
    private final int failedPart;
    private final Censor censor;
    private final Lineage lineage;

    private FlowReader(Outline.Flow flow, Censor censor) {
        parts = flow.sketch().parts();
        figures = flow.figures();
        failedPart = flow.failedPart();
        this.censor = censor;
        lineage = new Lineage(parts, censor);
    }

    /** {@code committed} is the same flow, with the figures of its passes that succeeded. */
    static Run.Flow read(Outline.Flow shown, Outline.@Nullable Flow committed, Censor censor) {
        FlowReader reader = new FlowReader(shown, censor);
        Run.Work kept = committed == null
                ? null
                : (Objects.equals(committed.figures(), shown.figures()) ? reader : new FlowReader(committed, censor))
                        .total();
        return reader.read(kept);
    }

    private Run.Flow read(Run.@Nullable Work committed) {
        List<Run.Route> paths = new ArrayList<>();
        for (int index = 0; index < parts.size(); index++) {
            for (Wire wire : parts.get(index).inputs()) {
                paths.add(route(wire, index));
            }
        }
        List<Run.Component> components =
                IntStream.range(0, parts.size()).mapToObj(this::component).toList();
        return new Run.Flow(total(), committed, components, paths);
    }

    /** Rows in are those that the sources gave, and rows out those that the destinations took. */
    private Run.@Nullable Work total() {
        if (figures == null) {
            return null;
        }
        long read = 0;
        long written = 0;
        for (int index = 0; index < parts.size(); index++) {
            Run.Work work = work(parts.get(index));
            if (work != null) {
                read += parts.get(index).inputs().isEmpty() ? work.rowsOut() : 0;
                written += parts.get(index).written() != null ? work.rowsIn() - work.rowsOut() : 0;
            }
        }
        return new Run.Work(read, written, millis(figures.elapsed()), figures.spilledBytes());
    }

    private Run.Route route(Wire wire, int reader) {
        String role = Stream.of("left", "right", "reference", "old", "new")
                .filter(name -> wire.input()
                        .name()
                        .equals(parts.get(reader).element().attributes().get(name)))
                .findFirst()
                .orElse("");
        String stream = parts.get(wire.part()).name() + (wire.output().isEmpty() ? "" : "." + wire.output());
        return new Run.Route(wire.part(), censor.hide(wire.output()), reader, role, censor.hide(stream), rowsOn(wire));
    }

    private Run.Component component(int index) {
        Part part = parts.get(index);
        Map<String, Long> counts = new LinkedHashMap<>();
        for (FlowReport.Count count : figures == null ? List.<FlowReport.Count>of() : figures.counts()) {
            if (count.component().equals(part.name())) {
                counts.put(censor.hide(count.what()), count.amount());
            }
        }
        Schema written = part.written();
        return new Run.Component(
                censor.hide(part.name()),
                part.element().name(),
                censor.hide(part.element().position().toString()),
                censor.attributesOf(part.element()),
                part.step() >= 0,
                index == failedPart,
                work(part),
                counts,
                part.outputs().stream().map(port -> output(part, port)).toList(),
                written == null
                        ? List.of()
                        : written.columns().stream()
                                .map(column -> lineage.written(index, column))
                                .toList());
    }

    private Run.Output output(Part part, Port port) {
        return new Run.Output(
                censor.hide(port.name()),
                censor.hide(port.describeOrder()),
                rowsOf(part, port),
                port.schema().columns().stream().map(lineage::of).toList());
    }

    private Run.@Nullable Work work(Part part) {
        FlowReport.Work work = stepOf(part);
        if (work == null) {
            return null;
        }
        long rowsIn = part.inputs().stream()
                .flatMap(wire -> Stream.ofNullable(rowsOn(wire)))
                .reduce(0L, Long::sum);
        return new Run.Work(
                rowsIn, work.rowsOut().stream().reduce(0L, Long::sum), millis(work.time()), work.spilledBytes());
    }

    private @Nullable Long rowsOn(Wire wire) {
        Port port = wire.port();
        return port == null ? null : rowsOf(parts.get(wire.part()), port);
    }

    private @Nullable Long rowsOf(Part part, Port port) {
        FlowReport.Work work = stepOf(part);
        return work == null ? null : work.rowsOut().get(part.outputs().indexOf(port));
    }

    private FlowReport.@Nullable Work stepOf(Part part) {
        return figures == null || part.step() < 0 ? null : figures.steps().get(part.step());
    }

    private static double millis(Duration time) {
        return Math.round(time.toNanos() / 1e3) / 1e3;
    }
}
