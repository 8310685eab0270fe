package dev.tributary.data;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where the rows of a batch began: a lane of {@linkplain OriginTable marks} for each stream that was joined into them.
 * They move with their rows like columns that no schema has, and only towards a component that may have to name a row.
 */
public final class Origins {
    public static final Origins NONE = new Origins(null, List.of());

    /** Each join of a stream with itself would double them. */
    private static final int MOST_LANES = 16;

    private final @Nullable OriginTable table;
    private final List<Vector> lanes;

    private Origins(@Nullable OriginTable table, List<Vector> lanes) {
        this.table = table;
        this.lanes = lanes;
    }

    public static Origins of(OriginTable table, long[] marks) {
        return new Origins(table, List.of(new Vector(marks.length, marks, null)));
    }

    /** The number of lanes. */
    public int width() {
        return lanes.size();
    }

    /** A lane past the last says nothing of any of the {@code rows}. */
    public Vector lane(int index, int rows) {
        return index < lanes.size() ? lanes.get(index) : new Vector(rows, new long[rows], null);
    }

    /** Other lanes of the same data flow. */
    public Origins with(Vector... others) {
        return others.length == 0 ? NONE : new Origins(table, Arrays.asList(others));
    }

    Origins plus(Origins more) {
        if (lanes.isEmpty() || more.lanes.isEmpty()) {
            return lanes.isEmpty() ? more : this;
        }
        return with(Stream.concat(lanes.stream(), more.lanes.stream())
                .distinct()
                .limit(MOST_LANES)
                .toArray(Vector[]::new));
    }

    Origins pick(UnaryOperator<Vector> picking) {
        Vector[] picked = new Vector[lanes.size()];
        for (int at = 0; at < picked.length; at++) {
            picked[at] = picking.apply(lanes.get(at));
        }
        return with(picked);
    }

    /** Those of a batch of one row, in words. */
    String describe(Schema schema, Batch row) {
        return lanes.stream()
                .map(lane -> requireNonNull(table).describe(lane.getLong(0), schema, row))
                .filter(place -> !place.isEmpty())
                .distinct()
                .collect(joining(" and "));
    }
}
