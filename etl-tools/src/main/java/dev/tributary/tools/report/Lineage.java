package dev.tributary.tools.report;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.Column;
import dev.tributary.outline.FlowSketch.Part;
import dev.tributary.plan.Port;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Where the columns of a data flow come from. It follows the parents that each column was given when it was bound, and
 * never guesses from a name.
 */
final class Lineage {
    private final List<Part> parts;
    private final RunReader censor;
    /** The columns of every port so far. By identity, since equal columns may have different histories. */
    private final IdentityHashMap<Column, Trace> traces = new IdentityHashMap<>();

    /** A column at one component. */
    private static final class Trace {
        final Run.Ref ref;
        final Set<Trace> from = new LinkedHashSet<>();
        final Map<List<Object>, Run.Ref> origins = new LinkedHashMap<>();

        @Nullable
        String formula;

        Trace(Run.Ref ref) {
            this.ref = ref;
        }

        List<Run.Ref> parents() {
            return from.stream().map(parent -> parent.ref).toList();
        }
    }

    Lineage(List<Part> parts, RunReader censor) {
        this.parts = parts;
        this.censor = censor;
        // Each after those that feed it.
        Map<Integer, Integer> byStep = new TreeMap<>();
        for (int index = 0; index < parts.size(); index++) {
            byStep.put(parts.get(index).step(), index);
        }
        for (int index : byStep.values()) {
            for (Port port : parts.get(index).outputs()) {
                for (Column column : port.schema().columns()) {
                    traces.put(column, trace(index, censor.hide(port.name()), column));
                }
            }
        }
    }

    /** Of a column of a port. */
    Run.Field of(Column column) {
        return field(column, requireNonNull(traces.get(column)));
    }

    /** Of a column that a destination writes. */
    Run.Written written(int part, Column column) {
        Trace trace = trace(part, nameOf(part), column);
        List<Run.Change> changes = new ArrayList<>();
        addChanges(trace, new HashSet<>(), changes);
        return new Run.Written(field(column, trace), changes);
    }

    private Trace trace(int part, String stream, Column column) {
        Trace trace = new Trace(new Run.Ref(part, stream, censor.hide(column.name())));
        follow(column, trace);
        return trace;
    }

    private void follow(Column column, Trace into) {
        Trace input = traces.get(column);
        String formula = column.formula();
        if (input != null) {
            into.from.add(input);
            into.origins.putAll(input.origins);
        } else if (formula == null && column.parents().isEmpty()) {
            Run.Ref origin = new Run.Ref(into.ref.component(), into.ref.stream(), censor.hide(column.name()));
            into.origins.put(origin.key(), origin);
        } else {
            into.formula = into.formula != null || formula == null ? into.formula : censor.hide(formula);
            column.parents().forEach(parent -> follow(parent, into));
        }
    }

    private void addChanges(Trace trace, Set<Trace> seen, List<Run.Change> changes) {
        if (!seen.add(trace)) {
            return;
        }
        trace.from.forEach(parent -> addChanges(parent, seen, changes));
        String name = trace.ref.column();
        Set<String> otherNames = new LinkedHashSet<>();
        for (Run.Ref before : trace.from.isEmpty() ? trace.origins.values() : trace.parents()) {
            otherNames.add(before.column());
        }
        otherNames.remove(name);
        if (trace.formula != null || !otherNames.isEmpty()) {
            String renamedFrom = trace.formula == null ? String.join(", ", otherNames) : null;
            changes.add(new Run.Change(nameOf(trace.ref.component()), name, renamedFrom, trace.formula));
        }
    }

    private String nameOf(int part) {
        return censor.hide(parts.get(part).name());
    }

    private static Run.Field field(Column column, Trace trace) {
        String type = column.type().toString();
        List<Run.Ref> origins = List.copyOf(trace.origins.values());
        return new Run.Field(trace.ref.column(), type, column.required(), trace.formula, trace.parents(), origins);
    }
}
