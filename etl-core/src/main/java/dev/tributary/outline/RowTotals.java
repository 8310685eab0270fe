package dev.tributary.outline;

import dev.tributary.driver.FlowReport;
import dev.tributary.outline.FlowSketch.Part;
import dev.tributary.outline.FlowSketch.Wire;
import java.util.List;

/** The rows that sources gave, and those that destinations took. */
public record RowTotals(long read, long written) {
    public static final RowTotals NONE = new RowTotals(0, 0);

    public static RowTotals of(FlowSketch sketch, FlowReport figures) {
        long read = 0;
        long written = 0;
        for (Part part : sketch.parts()) {
            if (part.step() < 0) {
                continue;
            }
            long given = 0;
            for (long rows : rowsOut(part, figures)) {
                given += rows;
            }
            read += part.inputs().isEmpty() ? given : 0;
            if (part.written() != null) {
                for (Wire wire : part.inputs()) {
                    Part from = sketch.parts().get(wire.part());
                    written += rowsOut(from, figures).get(indexOf(wire, from));
                }
                written -= given;
            }
        }
        return new RowTotals(read, written);
    }

    private static List<Long> rowsOut(Part part, FlowReport figures) {
        return figures.steps().get(part.step()).rowsOut();
    }

    private static int indexOf(Wire wire, Part from) {
        return from.outputs().indexOf(wire.port());
    }

    public RowTotals plus(RowTotals other) {
        return new RowTotals(read + other.read, written + other.written);
    }

    public RowTotals minus(RowTotals other) {
        return new RowTotals(read - other.read, written - other.written);
    }
}
