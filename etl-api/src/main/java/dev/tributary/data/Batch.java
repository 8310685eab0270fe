package dev.tributary.data;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of a stream, by column. Immutable, so one batch serves every consumer and thread.
 *
 * <p>A column may also, or only, be a field of a {@link RawFields}. {@link #column} hides that. Columns stay in their
 * bundles through {@link #select}, {@link #plus}, {@link #gather} and {@link #slice}, so prefer those to taking a batch
 * apart. So do the {@link Origins} of the rows.
 */
public final class Batch {
    private static final RawFields[] NO_BUNDLES = {};

    private final int size;
    /** Null where a column is only in its bundle so far. Threads may race to fill it in, with equal values. */
    private final @Nullable Vector[] columns;
    /** Null where no column is in it any more. */
    private final @Nullable RawFields[] bundles;
    /** For each column, the index of its bundle, or -1. */
    private final int[] bundleOf;
    /** For each column, its field in that bundle. No field is two columns. */
    private final int[] fieldOf;

    private final KeyEncoder.@Nullable Encoded keys;

    private final Origins origins;

    public Batch(int size, Vector... columns) {
        this(size, columns, NO_BUNDLES, new int[columns.length], new int[columns.length], null, Origins.NONE);
        Arrays.fill(bundleOf, -1);
    }

    private Batch(int size, int width, int bundleCount, Origins origins) {
        this(size, new Vector[width], new RawFields[bundleCount], new int[width], new int[width], null, origins);
    }

    private Batch(
            int size,
            @Nullable Vector[] columns,
            @Nullable RawFields[] bundles,
            int[] bundleOf,
            int[] fieldOf,
            KeyEncoder.@Nullable Encoded keys,
            Origins origins) {
        this.size = size;
        this.origins = origins;
        this.columns = columns;
        this.bundles = bundles;
        this.bundleOf = bundleOf;
        this.fieldOf = fieldOf;
        this.keys = keys;
    }

    public static Batch of(RawFields bundle) {
        Batch fields = new Batch(bundle.rows().size(), bundle.width(), 1, Origins.NONE);
        fields.bundles[0] = bundle;
        for (int at = 0; at < fields.width(); at++) {
            fields.fieldOf[at] = at;
        }
        return fields;
    }

    /** The columns of all these batches, which have {@code size} rows each. */
    public static Batch sideBySide(int size, Batch... parts) {
        int width = 0;
        int bundleCount = 0;
        Origins origins = Origins.NONE;
        for (Batch part : parts) {
            origins = origins.plus(part.origins);
            width += part.width();
            bundleCount += part.bundles.length;
        }
        Batch all = new Batch(size, width, bundleCount, origins);
        for (int index = 0, column = 0, bundle = 0; index < parts.length; bundle += parts[index++].bundles.length) {
            for (int at = 0; at < parts[index].width(); at++) {
                all.place(column++, parts[index], at, bundle);
            }
        }
        return all;
    }

    private void place(int column, Batch from, int index, int firstBundle) {
        int bundle = from.bundleOf[index];
        columns[column] = from.columns[index];
        fieldOf[column] = from.fieldOf[index];
        bundleOf[column] = bundle < 0 ? -1 : firstBundle + bundle;
        if (bundle >= 0) {
            bundles[firstBundle + bundle] = from.bundles[bundle];
        }
    }

    /** Copies the batches, which have the same columns, into one that shares no memory with them. */
    public static Batch concat(List<Batch> batches) {
        int rows = 0;
        for (Batch batch : batches) {
            rows += batch.size;
        }
        Vector[] columns = new Vector[batches.get(0).width()];
        for (int column = 0; column < columns.length; column++) {
            List<Vector> parts = new ArrayList<>();
            for (Batch batch : batches) {
                parts.add(batch.column(column));
            }
            columns[column] = Vector.concat(parts, rows);
        }
        Origins first = batches.get(0).origins;
        Vector[] lanes = new Vector[first.width()];
        for (int lane = 0; lane < lanes.length; lane++) {
            List<Vector> parts = new ArrayList<>();
            for (Batch batch : batches) {
                parts.add(batch.origins.lane(lane, batch.size));
            }
            lanes[lane] = Vector.concat(parts, rows);
        }
        return new Batch(rows, columns).with(first.with(lanes));
    }

    /** The same columns, each of which is also the given field of a bundle, unless that is -1. */
    public Batch alsoIn(RawFields bundle, int[] fieldOfColumn) {
        Batch both = new Batch(
                size, columns.clone(), new RawFields[] {bundle}, new int[width()], fieldOfColumn, null, origins);
        for (int at = 0; at < columns.length; at++) {
            both.bundleOf[at] = fieldOfColumn[at] < 0 ? -1 : 0;
        }
        return both;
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
        Vector taken = bundle(index).column(fieldOf[index]);
        columns[index] = taken;
        return taken;
    }

    private RawFields bundle(int column) {
        return requireNonNull(bundles[bundleOf[column]]);
    }

    /**
     * The longest run of columns from this one on that is a bundle of the stream's types. Null if there is none that
     * pays: a single column is better taken if it is at hand, and a few are not worth finding among many that are gone.
     */
    public @Nullable RawFields bundleAt(int column, List<Type> types, Predicate<RawFields> suits) {
        if (bundleOf[column] < 0 || !suits.test(bundle(column))) {
            return null;
        }
        int length = runLength(column, types);
        boolean pays = length >= (columns[column] == null ? 1 : 2)
                && 2 * columnsIn(bundleOf[column]) >= bundle(column).width();
        return pays ? bundle(column).part(fieldOf[column], fieldOf[column] + length) : null;
    }

    private int runLength(int first, List<Type> types) {
        RawFields bundle = bundle(first);
        int end = first;
        while (end < width()
                && bundleOf[end] == bundleOf[first]
                && fieldOf[end] - end == fieldOf[first] - first
                && bundle.type(fieldOf[end]).equals(types.get(end))) {
            end++;
        }
        return end - first;
    }

    private int columnsIn(int bundle) {
        int count = 0;
        for (int other : bundleOf) {
            count += other == bundle ? 1 : 0;
        }
        return count;
    }

    public Batch select(int[] indexes) {
        Batch selected = new Batch(size, indexes.length, bundles.length, origins);
        boolean[] taken = new boolean[width()];
        for (int at = 0; at < indexes.length; at++) {
            selected.place(at, this, indexes[at], 0);
            if (taken[indexes[at]]) {
                selected.columns[at] = column(indexes[at]);
                selected.bundleOf[at] = -1;
            }
            taken[indexes[at]] = true;
        }
        return selected;
    }

    /** The columns from {@code from} up to {@code to}. */
    public Batch select(int from, int to) {
        Batch selected = new Batch(size, to - from, bundles.length, origins);
        for (int at = from; at < to; at++) {
            selected.place(at - from, this, at, 0);
        }
        return selected;
    }

    /** These columns, and then those of {@code more}, which has as many rows. */
    public Batch plus(Batch more) {
        return sideBySide(size, this, more);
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
        Batch picked = new Batch(
                count,
                new Vector[width()],
                new RawFields[bundles.length],
                bundleOf,
                fieldOf,
                null,
                origins.pick(picking));
        for (int at = 0; at < bundles.length; at++) {
            RawFields all = bundles[at];
            picked.bundles[at] = all == null ? null : all.with(picking.apply(all.rows()));
        }
        for (int at = 0; at < columns.length; at++) {
            if (bundleOf[at] < 0 || bundle(at).isInDemand(fieldOf[at])) {
                picked.columns[at] = picking.apply(column(at));
            }
        }
        return picked;
    }

    /** No less than the size of the values, counting shared bytes once for each row that has them. */
    public long valueBytes() {
        long total = (long) size * columns.length * Long.BYTES;
        boolean[] counted = new boolean[bundles.length];
        for (int at = 0; at < columns.length; at++) {
            int bundle = bundleOf[at];
            if (bundle < 0) {
                total += column(at).byteCount();
            } else {
                total += counted[bundle] ? 0 : bundle(at).mostValueBytes();
                counted[bundle] = true;
            }
        }
        return total;
    }

    /**
     * The memory that holding this batch keeps alive, once every column has been asked for. That includes the columns
     * that other batches take out of its bundles.
     */
    public long retainedBytes() {
        List<Vector> held = new ArrayList<>();
        int[] fieldsAtHand = new int[bundles.length];
        for (int at = 0; at < columns.length; at++) {
            Vector atHand = columns[at];
            if (atHand != null) {
                held.add(atHand);
                if (bundleOf[at] >= 0) {
                    fieldsAtHand[bundleOf[at]]++;
                }
            }
        }
        long total = 64 + (long) size * origins.width() * Long.BYTES;
        for (int at = 0; at < bundles.length; at++) {
            RawFields bundle = bundles[at];
            if (bundle != null) {
                held.add(bundle.rows());
                total += fieldsAtHand[at] < bundle.width() ? bundle.mostKeptBytes() : 0;
            }
        }
        if (keys != null) {
            held.add(keys.keys());
        }
        return total + Vector.retainedBytes(held);
    }

    KeyEncoder.@Nullable Encoded keys() {
        return keys;
    }

    Batch with(KeyEncoder.Encoded encoded) {
        return new Batch(size, columns, bundles, bundleOf, fieldOf, encoded, origins);
    }

    public Origins origins() {
        return origins;
    }

    public Batch with(Origins others) {
        return others.equals(origins) ? this : new Batch(size, columns, bundles, bundleOf, fieldOf, keys, others);
    }

    /** The sentence that ends a message about a row, after a space: where it began. Empty if that is not known. */
    public String whence(Schema schema, int row) {
        Batch one = slice(row, row + 1);
        String places = one.origins.describe(schema, one);
        return places.isEmpty() ? "" : " The row is from " + places + ".";
    }
}
