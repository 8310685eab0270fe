package dev.tributary.task;

import static java.util.Objects.requireNonNull;

import dev.tributary.plan.FlowSketch;
import dev.tributary.plan.Outline;
import dev.tributary.spec.XmlElement;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The rows that the destinations within a task have appended and committed so far, which another try would add again. */
record Appends(Map<XmlElement, Long> rows) {
    private static final String APPEND = "append";

    static Appends within(Outline task) {
        Appends appends = new Appends(new LinkedHashMap<>());
        appends.add(task);
        return appends;
    }

    /** A destination that has appended rows since then. */
    Optional<XmlElement> since(Appends before) {
        return rows.keySet().stream()
                .filter(destination -> rows.getOrDefault(destination, 0L) > before.rows.getOrDefault(destination, 0L))
                .findFirst();
    }

    private void add(Outline task) {
        Outline.Flow flow = task.committed();
        if (flow != null) {
            for (FlowSketch.Part part : flow.sketch().parts()) {
                if (mayAppend(part.element())) {
                    part.inputs().forEach(wire -> rows.merge(part.element(), rowsOn(wire, flow), Long::sum));
                }
            }
        }
        task.children().forEach(this::add);
    }

    /** A mode from a variable may have been another in each pass. */
    private static boolean mayAppend(XmlElement component) {
        String mode = component.attributes().get("mode");
        return mode == null
                ? component.name().equals("jdbc-destination")
                : mode.strip().equalsIgnoreCase(APPEND) || mode.contains("${");
    }

    private static long rowsOn(FlowSketch.Wire wire, Outline.Flow flow) {
        FlowSketch.Part from = flow.sketch().parts().get(wire.part());
        return requireNonNull(flow.figures())
                .steps()
                .get(from.step())
                .rowsOut()
                .get(from.outputs().indexOf(wire.port()));
    }
}
