package dev.tributary.data.key;

import dev.tributary.data.Batch;
import dev.tributary.data.Collation;
import dev.tributary.data.Ordering;
import dev.tributary.data.Schema;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.data.Words;
import dev.tributary.data.convert.Conversion;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Turns key columns into bytes whose unsigned order is the wanted order, so that everything that sorts, merges or
 * matches compares plain words through {@link Keys}.
 *
 * <p>No key is the start of another, and each is filled up with zeros to whole words. Safe for any thread.
 */
public final class KeyEncoder {
    private final List<Part> parts = new ArrayList<>();

    /** Equal for encoders that give the same bytes. */
    private final String encoding;

    private record Part(int column, UnaryOperator<Vector> prepare, KeyCode code, boolean descending) {}

    public KeyEncoder(Schema schema, Ordering ordering) {
        this(
                schema,
                ordering,
                ordering.keys().stream().map(key -> schema.type(key.column())).toList());
    }

    /** Encodes each key as a wider type, to be compared with another stream's. */
    public KeyEncoder(Schema schema, Ordering ordering, List<Type> keyTypes) {
        StringJoiner steps = new StringJoiner(" ");
        for (int index = 0; index < keyTypes.size(); index++) {
            Ordering.Key key = ordering.keys().get(index);
            Type from = schema.type(key.column());
            Type to = keyTypes.get(index);
            UnaryOperator<Vector> prepare = switch (to.kind()) {
                case STRING -> key.collation().comparable();
                case FLOAT64 -> KeyEncoder::asOrderedLongs;
                default -> vector -> Conversion.widen(vector, from, to);
            };
            KeyCode code = KeyCode.of(to, key.collation());
            parts.add(new Part(key.column(), prepare, code, key.descending()));
            steps.add(key.column() + " " + code + " " + to.scale() + " " + key.collation() + " " + key.descending());
        }
        encoding = steps.toString();
    }

    /** Gives the keys of one column, ascending. */
    public static UnaryOperator<Vector> of(Type type, Collation collation) {
        Schema one = Schema.unnamed(List.of(type));
        KeyEncoder encoder = new KeyEncoder(one, new Ordering(List.of(Ordering.Key.of(one, 0, false, collation))));
        return values -> encoder.encode(new Batch(values.size(), values));
    }

    /**
     * The keys, with those that have a NULL in any column marked as NULL, though they keep their bytes. Such a vector
     * is only to be sorted, or given to {@link #attachMarked}.
     */
    public Vector encodeMarked(Batch batch) {
        return encode(batch).withNulls(nullKeys(batch));
    }

    /** The same rows, carrying their keys so that those need not be encoded again. */
    public Batch attach(Batch batch, Vector keys) {
        return attachMarked(batch, keys.withNulls(nullKeys(batch)));
    }

    /** The same, without reading the key columns. */
    public Batch attachMarked(Batch batch, Vector markedKeys) {
        return batch.withKeys(encoding, markedKeys);
    }

    public Vector encode(Batch batch) {
        Vector known = batch.keysOf(encoding);
        if (known != null) {
            return known.withNulls(null);
        }
        int rows = batch.size();
        Vector[] columns = new Vector[parts.size()];
        int[] cursors = new int[rows];
        for (int index = 0; index < columns.length; index++) {
            Part part = parts.get(index);
            columns[index] = part.prepare.apply(batch.column(part.column));
            part.code.addLengths(columns[index], cursors);
        }
        long[] spans = new long[rows];
        byte[] bytes = new byte[layOut(cursors, spans) + Words.PADDING];
        for (int index = 0; index < columns.length; index++) {
            Part part = parts.get(index);
            int[] starts = part.descending ? cursors.clone() : cursors;
            part.code.write(columns[index], bytes, cursors);
            if (part.descending) {
                invert(bytes, starts, cursors);
            }
        }
        return new Vector(rows, spans, null, bytes);
    }

    /** Marks the rows with a NULL in any key column; null if there are none. */
    public boolean @Nullable [] nullKeys(Batch batch) {
        Vector known = batch.keysOf(encoding);
        if (known != null) {
            return known.nulls();
        }
        boolean[] marks = null;
        for (Part part : parts) {
            Vector column = batch.column(part.column);
            if (column.mayHaveNulls()) {
                marks = marks == null ? new boolean[batch.size()] : marks;
                for (int row = 0; row < marks.length; row++) {
                    marks[row] |= column.isNull(row);
                }
            }
        }
        return marks;
    }

    /** Turns each length into a start, and returns the total. */
    private static int layOut(int[] lengths, long[] spans) {
        int total = 0;
        for (int row = 0; row < spans.length; row++) {
            int length = (lengths[row] + Long.BYTES - 1) & -Long.BYTES;
            spans[row] = Vector.span(total, length);
            lengths[row] = total;
            total += length;
        }
        return total;
    }

    private static void invert(byte[] bytes, int[] starts, int[] ends) {
        for (int row = 0; row < starts.length; row++) {
            for (int at = starts[row]; at < ends[row]; at++) {
                bytes[at] = (byte) ~bytes[at];
            }
        }
    }

    /** The two zeros are equal, and NaN is above everything. */
    private static Vector asOrderedLongs(Vector floats) {
        long[] ordered = new long[floats.size()];
        for (int row = 0; row < ordered.length; row++) {
            long bits = Double.doubleToLongBits(floats.getDouble(row) + 0.0);
            ordered[row] = bits < 0 ? bits ^ Long.MAX_VALUE : bits;
        }
        return floats.withValues(ordered);
    }
}
