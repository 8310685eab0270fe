package dev.tributary.data;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of a stream, by column. Immutable, so one batch serves every consumer and thread.
 *
 * <p>A column may also, or only, be a field of a {@link Bundle}. {@link #column} hides that. Columns stay in their
 * bundles through {@link #select}, {@link #plus}, {@link #gather} and {@link #slice}, so prefer those to taking a batch
 * apart.
 */
public final class Batch {
    private final int size;
    /** Null where a column is only in its bundle so far. Threads may race to fill it in, with equal values. */
    private final @Nullable Vector[] columns;

    private final @Nullable Field[] fields;
    private final KeyEncoder.@Nullable Encoded keys;
    private volatile long valueBytes = -1;

    private record Field(Bundle bundle, int index) {}

    public Batch(int size, Vector... columns) {
        this(size, columns, new Field[columns.length]);
    }

    private Batch(int size, @Nullable Vector[] columns, @Nullable Field[] fields) {
        this(size, columns, fields, null);
    }

    private Batch(int size, @Nullable Vector[] columns, @Nullable Field[] fields, KeyEncoder.@Nullable Encoded keys) {
        this.keys = keys;
        this.size = size;
        this.columns = columns;
        this.fields = fields;
    }

    public static Batch of(Bundle bundle) {
        Field[] fields = new Field[bundle.width()];
        for (int at = 0; at < fields.length; at++) {
            fields[at] = new Field(bundle, at);
        }
        return new Batch(bundle.rows().size(), new Vector[fields.length], fields);
    }

    /** Copies the batches, which have the same columns, into one that shares no memory with them. */
    public static Batch concat(List<Batch> batches) {
        int rows = batches.stream().mapToInt(Batch::size).sum();
        Vector[] columns = new Vector[batches.get(0).width()];
        for (int column = 0; column < columns.length; column++) {
            VectorBuilder builder = new VectorBuilder(rows);
            for (Batch batch : batches) {
                Vector values = batch.column(column);
                for (int row = 0; row < batch.size; row++) {
                    builder.appendFrom(values, row);
                }
            }
            columns[column] = builder.build();
        }
        return new Batch(rows, columns);
    }

    /** The same columns, each of which is also the given field of a bundle, unless that is -1. */
    public Batch alsoIn(Bundle bundle, int[] fieldOfColumn) {
        Field[] known = new Field[columns.length];
        for (int at = 0; at < known.length; at++) {
            known[at] = fieldOfColumn[at] < 0 ? null : new Field(bundle, fieldOfColumn[at]);
        }
        return new Batch(size, columns.clone(), known);
    }

    public int size() {
        return size;
    }

    public int width() {
        return columns.length;
    }

    public Vector column(int index) {
        Vector atHand = columns[index];
        if (atHand != null) {
            return atHand;
        }
        Field field = requireNonNull(fields[index]);
        Vector taken = field.bundle.column(field.index);
        columns[index] = taken;
        return taken;
    }

    /**
     * The longest run of columns from this one on that is a bundle of the stream's types. Null if there is none that
     * pays: a single column is better taken if it is at hand, and a few are not worth finding among many that are gone.
     */
    public @Nullable Bundle bundleAt(int column, List<Type> types, Predicate<Bundle> suits) {
        Field first = fields[column];
        if (first == null || !suits.test(first.bundle)) {
            return null;
        }
        int length = 0;
        while (column + length < fields.length
                && holds(column + length, first.bundle, first.index + length, types.get(column + length))) {
            length++;
        }
        return length < (columns[column] == null ? 1 : 2) || 2 * columnsIn(first.bundle) < first.bundle.width()
                ? null
                : first.bundle.part(first.index, first.index + length);
    }

    private boolean holds(int column, Bundle bundle, int index, Type type) {
        Field field = fields[column];
        return field != null
                && field.bundle.equals(bundle)
                && field.index == index
                && bundle.type(index).equals(type);
    }

    private int columnsIn(Bundle bundle) {
        int count = 0;
        for (Field field : fields) {
            count += field != null && field.bundle.equals(bundle) ? 1 : 0;
        }
        return count;
    }

    public Batch select(int[] indexes) {
        Batch selected = new Batch(size, new Vector[indexes.length], new Field[indexes.length]);
        for (int at = 0; at < indexes.length; at++) {
            selected.columns[at] = columns[indexes[at]];
            selected.fields[at] = fields[indexes[at]];
        }
        return selected;
    }

    /** The columns from {@code from} up to {@code to}. */
    public Batch select(int from, int to) {
        return new Batch(size, Arrays.copyOfRange(columns, from, to), Arrays.copyOfRange(fields, from, to));
    }

    /** These columns, and then those of {@code more}, which has as many rows. */
    public Batch plus(Batch more) {
        int width = columns.length + more.columns.length;
        Batch all = new Batch(size, Arrays.copyOf(columns, width), Arrays.copyOf(fields, width));
        System.arraycopy(more.columns, 0, all.columns, columns.length, more.columns.length);
        System.arraycopy(more.fields, 0, all.fields, columns.length, more.columns.length);
        return all;
    }

    /** Picks the first {@code count} of {@code rows}; -1 picks a row of NULLs. */
    public Batch gather(int[] rows, int count) {
        return pick(count, values -> values.gather(rows, count));
    }

    public Batch slice(int from, int to) {
        return from == 0 && to == size ? this : pick(to - from, values -> values.slice(from, to));
    }

    /** A bundle is picked from once for all its columns, and those that nobody asks for stay in it. */
    private Batch pick(int count, UnaryOperator<Vector> picking) {
        Batch picked = new Batch(count, new Vector[columns.length], new Field[columns.length]);
        IdentityHashMap<Bundle, Bundle> bundles = new IdentityHashMap<>(2);
        for (int at = 0; at < columns.length; at++) {
            Field field = fields[at];
            if (field != null) {
                Bundle bundle = bundles.computeIfAbsent(field.bundle, all -> all.with(picking.apply(all.rows())));
                picked.fields[at] = new Field(bundle, field.index);
            }
            if (field == null || field.bundle.isInDemand(field.index)) {
                picked.columns[at] = picking.apply(column(at));
            }
        }
        return picked;
    }

    /** No less than the size of the values, counting shared bytes once for each row that has them. */
    public long valueBytes() {
        if (valueBytes < 0) {
            long total = (long) size * columns.length * Long.BYTES;
            IdentityHashMap<Bundle, BitSet> counted = new IdentityHashMap<>(2);
            for (int at = 0; at < columns.length; at++) {
                Vector atHand = columns[at];
                total += atHand != null ? atHand.byteCount() : bytesIn(requireNonNull(fields[at]), counted);
            }
            valueBytes = total;
        }
        return valueBytes;
    }

    /** A bundle's length covers the text of each of its fields once. */
    private long bytesIn(Field field, IdentityHashMap<Bundle, BitSet> counted) {
        BitSet seen = counted.computeIfAbsent(field.bundle, unseen -> new BitSet());
        long bytes =
                seen.isEmpty() || seen.get(field.index) ? field.bundle.rows().byteCount() : 0;
        seen.set(field.index);
        Type type = field.bundle.type(field.index);
        return type.isHeldInBytes() && !type.isText() ? bytes + 2L * Long.BYTES * size : bytes;
    }

    /** The memory that holding this batch keeps alive, once every column has been asked for. */
    public long retainedBytes() {
        Set<Object> counted = Collections.newSetFromMap(new IdentityHashMap<>());
        long total = 64 + (keys == null ? 0 : retained(keys.keys(), counted));
        for (int at = 0; at < columns.length; at++) {
            Vector atHand = columns[at];
            Field field = fields[at];
            total += atHand == null ? 2L * Long.BYTES * size : retained(atHand, counted);
            total += field == null ? 0 : retained(field.bundle.rows(), counted);
        }
        return total;
    }

    private static long retained(Vector values, Set<Object> counted) {
        return (counted.add(values) ? values.ownBytes() : 0)
                + (counted.add(values.bytes()) ? values.bytes().length : 0);
    }

    KeyEncoder.@Nullable Encoded keys() {
        return keys;
    }

    Batch with(KeyEncoder.Encoded encoded) {
        return new Batch(size, columns, fields, encoded);
    }
}
