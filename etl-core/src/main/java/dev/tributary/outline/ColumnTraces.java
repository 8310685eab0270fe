package dev.tributary.outline;

import static java.util.Objects.requireNonNull;

import dev.tributary.data.Column;
import dev.tributary.outline.FlowSketch.Part;
import dev.tributary.plan.Port;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Where the columns of a data flow come from. It follows the parents that each column was given when it was bound, and
 * never guesses from a name.
 */
public final class ColumnTraces {
    private final List<Part> parts;
    /** The columns of every port. By identity, since equal columns may have different histories. */
    private final IdentityHashMap<Column, ColumnTrace> traces = new IdentityHashMap<>();

    public ColumnTraces(FlowSketch sketch) {
        parts = sketch.parts();
        // Each after those that feed it.
        Map<Integer, Integer> byStep = new TreeMap<>();
        for (int index = 0; index < parts.size(); index++) {
            byStep.put(parts.get(index).step(), index);
        }
        for (int index : byStep.values()) {
            for (Port port : parts.get(index).outputs()) {
                for (Column column : port.schema().columns()) {
                    traces.put(column, new ColumnTrace(index, port.name(), column, traces));
                }
            }
        }
    }

    /** Of a column of a port. */
    public ColumnTrace of(Column column) {
        return requireNonNull(traces.get(column));
    }

    /** Of a column that a part writes, or that decides its rows. */
    public ColumnTrace at(int part, Column column) {
        return new ColumnTrace(part, parts.get(part).name(), column, traces);
    }
}
