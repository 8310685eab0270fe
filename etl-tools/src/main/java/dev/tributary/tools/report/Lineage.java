package dev.tributary.tools.report;

import dev.tributary.data.Column;
import dev.tributary.outline.ColumnTrace;
import dev.tributary.outline.ColumnTrace.Place;
import dev.tributary.outline.ColumnTraces;
import dev.tributary.outline.FlowSketch;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads where the columns of a data flow come from into a report's records. */
final class Lineage {
    private final FlowSketch sketch;
    private final ColumnTraces traces;
    private final RunReader censor;

    Lineage(FlowSketch sketch, RunReader censor) {
        this.sketch = sketch;
        this.censor = censor;
        traces = new ColumnTraces(sketch);
    }

    /** Of a column of a port. */
    Run.Field of(Column column) {
        return field(column, traces.of(column));
    }

    /** Of a column that a destination writes. */
    Run.Written written(int part, Column column) {
        ColumnTrace trace = traces.at(part, column);
        List<Run.Change> changes = new ArrayList<>();
        addChanges(trace, new HashSet<>(), changes);
        return new Run.Written(field(column, trace), changes);
    }

    private void addChanges(ColumnTrace trace, Set<ColumnTrace> seen, List<Run.Change> changes) {
        if (!seen.add(trace)) {
            return;
        }
        trace.from().forEach(parent -> addChanges(parent, seen, changes));
        String name = censor.hide(trace.place().column());
        Set<String> otherNames = new LinkedHashSet<>();
        for (Run.Ref before : trace.from().isEmpty() ? originsOf(trace) : parentsOf(trace)) {
            otherNames.add(before.column());
        }
        otherNames.remove(name);
        if (trace.formula() != null || !otherNames.isEmpty()) {
            String component = sketch.parts().get(trace.place().part()).name();
            String renamedFrom = trace.formula() == null ? String.join(", ", otherNames) : null;
            changes.add(new Run.Change(censor.hide(component), name, renamedFrom, formulaOf(trace)));
        }
    }

    private Run.Field field(Column column, ColumnTrace trace) {
        return new Run.Field(
                censor.hide(column.name()),
                column.type().toString(),
                column.required(),
                formulaOf(trace),
                parentsOf(trace),
                originsOf(trace));
    }

    private @Nullable String formulaOf(ColumnTrace trace) {
        String formula = trace.formula();
        return formula == null ? null : censor.hide(formula);
    }

    private List<Run.Ref> parentsOf(ColumnTrace trace) {
        return trace.from().stream().map(parent -> refTo(parent.place())).toList();
    }

    private List<Run.Ref> originsOf(ColumnTrace trace) {
        return trace.origins().stream().map(this::refTo).toList();
    }

    private Run.Ref refTo(Place place) {
        return new Run.Ref(place.part(), censor.hide(place.stream()), censor.hide(place.column()));
    }
}
