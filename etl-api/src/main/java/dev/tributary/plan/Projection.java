package dev.tributary.plan;

import dev.tributary.data.Batch;
import dev.tributary.data.Ordering;
import dev.tributary.data.Schema;
import java.util.Arrays;
import java.util.List;

/** Columns chosen from a stream, perhaps under new names. */
public final class Projection {
    private final List<Integer> sources;
    private final int[] indexes;
    private final Schema schema;

    public Projection(List<Integer> sources, Schema schema) {
        this.sources = List.copyOf(sources);
        indexes = sources.stream().mapToInt(Integer::intValue).toArray();
        this.schema = schema;
    }

    /** Those columns, unchanged. */
    public static Projection of(Schema input, int... columns) {
        return new Projection(Arrays.stream(columns).boxed().toList(), new Schema(input.columnsAt(columns)));
    }

    public Schema schema() {
        return schema;
    }

    /** What is left of the input's order. */
    public Ordering keep(Ordering ordering) {
        return ordering.through(sources::indexOf);
    }

    public Batch apply(Batch batch) {
        return batch.select(indexes);
    }
}
