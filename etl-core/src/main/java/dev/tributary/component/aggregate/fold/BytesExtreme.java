package dev.tributary.component.aggregate.fold;

import dev.tributary.data.Batch;
import dev.tributary.data.Column;
import dev.tributary.data.KeyEncoder;
import dev.tributary.data.Keys;
import dev.tributary.data.Ordering;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The least or greatest of values that are held as bytes. Of those that a collation finds equal, the first wins. */
final class BytesExtreme extends Accumulator {
    private static final int ARRAY_OVERHEAD = 24;

    private final Type type;
    private final KeyEncoder encoder;

    /** Each group's best key and then its value, whose span is the group's word. */
    private byte[] @Nullable [] best = new byte[0][];

    private long bytes;

    BytesExtreme(States states, Measure measure) {
        super(states, 1);
        type = measure.type();
        Schema one = new Schema(List.of(new Column("value", type)));
        boolean greatestFirst = measure.kind() == Measure.Kind.MAX;
        encoder =
                new KeyEncoder(one, new Ordering(List.of(Ordering.Key.of(one, 0, greatestFirst, measure.collation()))));
    }

    @Override
    void add(int[] groups, Vector values, int from, int to) {
        Vector keys = encoder.encode(new Batch(to - from, values.slice(from, to)));
        for (int row = from; row < to; row++) {
            byte[] held = bestOf(groups[row]);
            if (!values.isNull(row)
                    && (held == null
                            || Keys.compare(keys.bytes(), keys.start(row - from), keys.length(row - from), held, 0)
                                    < 0)) {
                keep(groups[row], keys, row - from, values, row);
            }
        }
    }

    private byte @Nullable [] bestOf(int group) {
        return group < best.length ? best[group] : null;
    }

    private void keep(int group, Vector keys, int key, Vector values, int row) {
        if (group >= best.length) {
            best = Arrays.copyOf(best, 2 * group + 1);
        }
        int length = keys.length(key) + values.length(row);
        byte[] held = best[group];
        if (held == null || held.length < length) {
            bytes += length + (held == null ? ARRAY_OVERHEAD : -held.length);
            held = new byte[length];
            best[group] = held;
        }
        System.arraycopy(keys.bytes(), keys.start(key), held, 0, keys.length(key));
        System.arraycopy(values.bytes(), values.start(row), held, keys.length(key), values.length(row));
        states.words[at(group)] = Vector.span(keys.length(key), values.length(row));
    }

    @Override
    void merge(int[] groups, Batch partials, int first) {
        add(groups, partials.column(first), 0, partials.size());
    }

    @Override
    void appendResult(int group, VectorBuilder to) {
        byte[] held = bestOf(group);
        long span = states.words[at(group)];
        if (held == null) {
            to.appendNull();
        } else {
            to.appendBytes(held, Vector.startOf(span), Vector.lengthOf(span));
        }
    }

    @Override
    List<Type> partialTypes() {
        return List.of(type);
    }

    @Override
    void partials(int[] groups, List<Vector> columns) {
        VectorBuilder values = new VectorBuilder(groups.length);
        for (int group : groups) {
            appendResult(group, values);
        }
        columns.add(values.build());
    }

    @Override
    long extraBytes() {
        return bytes + (long) best.length * Long.BYTES;
    }
}
