package dev.tributary.openlineage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tributary.data.Column;
import dev.tributary.lineage.Influence;
import dev.tributary.openlineage.EventDatasets.Source;
import dev.tributary.openlineage.EventDatasets.Transformation;
import dev.tributary.openlineage.EventDatasets.Use;
import dev.tributary.outline.ColumnTrace;
import dev.tributary.outline.ColumnTraces;
import dev.tributary.outline.FlowSketch;
import dev.tributary.outline.FlowSketch.Part;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Leads what a destination writes back to the fields of the flow's inputs. */
final class ColumnLineage {
    private final FlowSketch sketch;
    private final ColumnTraces traces;
    private final Map<Integer, Use> inputs;
    private final Map<ColumnTrace, Map<Source, Derivation>> known = new HashMap<>();

    /** The formulas on the way from a field, the earliest first. */
    private record Derivation(Set<String> formulas, boolean aggregates) {
        static final Derivation COPY = new Derivation(Set.of(), false);

        Derivation and(Derivation other) {
            Set<String> both = new LinkedHashSet<>(formulas);
            both.addAll(other.formulas);
            return new Derivation(both, aggregates || other.aggregates);
        }

        Transformation toTransformation() {
            return formulas.isEmpty()
                    ? Transformation.IDENTITY
                    : new Transformation(
                            "DIRECT", aggregates ? "AGGREGATION" : "TRANSFORMATION", String.join("; ", formulas));
        }
    }

    /** {@code inputs} are by the indexes of the parts that read them. */
    ColumnLineage(FlowSketch sketch, ColumnTraces traces, Map<Integer, Use> inputs) {
        this.sketch = sketch;
        this.traces = traces;
        this.inputs = inputs;
    }

    /** The names that a column has in what its own component reads. An error's columns and a file's name have none. */
    static List<String> readAt(ColumnTrace trace, FlowSketch sketch) {
        Part part = sketch.parts().get(trace.place().part());
        String fileName = part.element().attributes().get("file-name-column");
        return trace.origins().stream()
                .filter(origin ->
                        origin.part() == trace.place().part() && origin.stream().equals(part.name()))
                .map(ColumnTrace.Place::column)
                .filter(name -> !name.equals(fileName))
                .toList();
    }

    void addTo(int destination, Use output) {
        for (Column column :
                requireNonNull(sketch.parts().get(destination).written()).columns()) {
            Map<Source, Set<Transformation>> sources =
                    output.sourcesOf(requireNonNullElse(output.field(column.name()), column.name()));
            sourcesOf(traces.at(destination, column))
                    .forEach((source, way) -> EventDatasets.add(sources, source, way.toTransformation()));
        }
        Set<Integer> above = new TreeSet<>();
        addAbove(destination, above);
        for (int part : above) {
            for (Influence influence : Influence.values()) {
                Transformation how = new Transformation("INDIRECT", influence.name(), "");
                for (Column column : influencesOf(part).getOrDefault(influence, List.of())) {
                    sourcesOf(traces.at(part, column))
                            .keySet()
                            .forEach(source -> EventDatasets.add(output.influences, source, how));
                }
            }
        }
    }

    private void addAbove(int part, Set<Integer> above) {
        if (above.add(part)) {
            sketch.parts().get(part).inputs().forEach(wire -> addAbove(wire.part(), above));
        }
    }

    private Map<Influence, List<Column>> influencesOf(int part) {
        FlowSketch.Bound bound = sketch.parts().get(part).bound();
        return bound == null ? Map.of() : bound.node().influences();
    }

    private Map<Source, Derivation> sourcesOf(ColumnTrace trace) {
        Map<Source, Derivation> earlier = known.get(trace);
        if (earlier != null) {
            return earlier;
        }
        Map<Source, Derivation> sources = new LinkedHashMap<>();
        Use input = inputs.get(trace.place().part());
        if (input != null) {
            for (String name : readAt(trace, sketch)) {
                sources.put(new Source(input, requireNonNullElse(input.field(name), name)), Derivation.COPY);
            }
        }
        for (ColumnTrace parent : trace.from()) {
            sourcesOf(parent).forEach((source, way) -> sources.merge(source, way, Derivation::and));
        }
        String formula = trace.formula();
        if (formula != null) {
            Derivation step = new Derivation(
                    Set.of(formula), influencesOf(trace.place().part()).containsKey(Influence.GROUP_BY));
            sources.replaceAll((source, way) -> way.and(step));
        }
        known.put(trace, sources);
        return sources;
    }
}
