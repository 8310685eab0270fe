package dev.tributary.component.lookup;

import dev.tributary.data.Batch;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.convert.Conversion;
import dev.tributary.data.value.Ticks;
import org.jspecify.annotations.Nullable;

/** The columns of a lookup by date: the input's moment, and where each version begins and ends. */
record Validity(Moments at, Moments from, @Nullable Moments to) {
    /** A column, read as longs that compare with those of the others. */
    record Moments(int column, Type type, Type comparedAs) {
        Vector of(Batch batch) {
            Vector values = batch.column(column);
            if (!type.equals(Type.DATE)) {
                return Conversion.widen(values, type, comparedAs);
            }
            long[] ticks = new long[values.size()];
            for (int row = 0; row < ticks.length; row++) {
                ticks[row] = values.getLong(row) * Ticks.PER_DAY;
            }
            return values.withValues(ticks);
        }
    }
}
