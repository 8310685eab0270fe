package dev.tributary.data;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tributary.spec.Internal;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where the rows of a batch began: a column of {@linkplain OriginTable marks} for each stream that was joined into them.
 * They move with their rows like columns that no schema has, and only towards a component that may have to name a row.
 */
@Internal
public final class Origins {
    public static final Origins NONE = new Origins(null, List.of());

    /** Each join of a stream with itself would double them. */
    private static final int MOST_COLUMNS = 16;

    private final @Nullable OriginTable table;
    private final List<Vector> columns;

    private Origins(@Nullable OriginTable table, List<Vector> columns) {
        this.table = table;
        this.columns = columns;
    }

    public static Origins of(OriginTable table, long[] marks) {
        return new Origins(table, List.of(Vector.of(marks)));
    }

    /** The number of columns of marks. */
    public int width() {
        return columns.size();
    }

    /** A column past the last says nothing of any of the {@code rows}. */
    public Vector marks(int index, int rows) {
        return index < columns.size() ? columns.get(index) : Vector.of(new long[rows]);
    }

    /** Other marks of the same data flow. */
    public Origins with(Vector... others) {
        return others.length == 0 ? NONE : new Origins(table, Arrays.asList(others));
    }

    Origins plus(Origins more) {
        if (columns.isEmpty() || more.columns.isEmpty()) {
            return columns.isEmpty() ? more : this;
        }
        return with(Stream.concat(columns.stream(), more.columns.stream())
                .distinct()
                .limit(MOST_COLUMNS)
                .toArray(Vector[]::new));
    }

    Origins pick(UnaryOperator<Vector> picking) {
        return columns.isEmpty() ? NONE : with(columns.stream().map(picking).toArray(Vector[]::new));
    }

    /** Those of a batch of one row, in words. */
    String describe(Schema schema, Batch row) {
        return columns.stream()
                .map(marks -> requireNonNull(table).describe(marks.getLong(0), schema, row))
                .filter(place -> !place.isEmpty())
                .distinct()
                .collect(joining(" and "));
    }
}
