package dev.tributary.data;

import static java.util.Objects.requireNonNull;

import dev.tributary.spec.Internal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of a stream, by column. Immutable, so one batch serves every consumer and thread.
 *
 * <p>A column may also, or only, be a field of a {@link RawFields}. {@link #column} hides that. Columns stay raw
 * through {@link #select}, {@link #plus}, {@link #gather} and {@link #slice}, so prefer those to taking a batch
 * apart. So do the {@link Origins} of the rows.
 */
public final class Batch {
    private static final RawFields[] NO_RAW_FIELDS = {};

    private final int size;
    /** Null where a column is only a raw field so far. Threads may race to fill it in, with equal values. */
    private final @Nullable Vector[] columns;
    /** Null where no column is among them any more. */
    private final @Nullable RawFields[] raws;
    /** For each column, the index of its raw fields, or -1. */
    private final int[] rawOf;
    /** For each column, its field among those. No field is two columns. */
    private final int[] fieldOf;

    private final @Nullable EncodedKeys keys;
    private final Origins origins;

    private record EncodedKeys(String encoding, Vector keys) {}

    public Batch(int size, Vector... columns) {
        this(size, columns, NO_RAW_FIELDS, new int[columns.length], new int[columns.length], null, Origins.NONE);
        Arrays.fill(rawOf, -1);
    }

    private Batch(int size, int width, int rawCount, Origins origins) {
        this(size, new Vector[width], new RawFields[rawCount], new int[width], new int[width], null, origins);
    }

    private Batch(
            int size,
            @Nullable Vector[] columns,
            @Nullable RawFields[] raws,
            int[] rawOf,
            int[] fieldOf,
            @Nullable EncodedKeys keys,
            Origins origins) {
        this.size = size;
        this.origins = origins;
        this.columns = columns;
        this.raws = raws;
        this.rawOf = rawOf;
        this.fieldOf = fieldOf;
        this.keys = keys;
    }

    /** Builds each column. */
    public static Batch of(int size, VectorBuilder... columns) {
        return new Batch(size, Arrays.stream(columns).map(VectorBuilder::build).toArray(Vector[]::new));
    }

    static Batch of(RawFields raw) {
        Batch fields = new Batch(raw.rows().size(), raw.width(), 1, Origins.NONE);
        fields.raws[0] = raw;
        for (int at = 0; at < fields.width(); at++) {
            fields.fieldOf[at] = at;
        }
        return fields;
    }

    /** The columns of all these batches, which have {@code size} rows each. */
    public static Batch sideBySide(int size, Batch... parts) {
        int width = 0;
        int rawCount = 0;
        Origins origins = Origins.NONE;
        for (Batch part : parts) {
            origins = origins.plus(part.origins);
            width += part.width();
            rawCount += part.raws.length;
        }
        Batch all = new Batch(size, width, rawCount, origins);
        for (int index = 0, column = 0, raw = 0; index < parts.length; raw += parts[index++].raws.length) {
            for (int at = 0; at < parts[index].width(); at++) {
                all.place(column++, parts[index], at, raw);
            }
        }
        return all;
    }

    private void place(int column, Batch from, int index, int firstRaw) {
        int raw = from.rawOf[index];
        columns[column] = from.columns[index];
        fieldOf[column] = from.fieldOf[index];
        rawOf[column] = raw < 0 ? -1 : firstRaw + raw;
        if (raw >= 0) {
            raws[firstRaw + raw] = from.raws[raw];
        }
    }

    /** Copies the batches, which have the same columns, into one that shares no memory with them. */
    public static Batch concat(List<Batch> batches) {
        Batch first = batches.get(0);
        Vector[] columns = concat(batches, first.width(), Batch::column);
        Vector[] marks = concat(batches, first.origins.width(), (batch, at) -> batch.origins.marks(at, batch.size));
        return new Batch(batches.stream().mapToInt(Batch::size).sum(), columns).with(first.origins.with(marks));
    }

    private static Vector[] concat(List<Batch> batches, int width, BiFunction<Batch, Integer, Vector> columnOf) {
        Vector[] columns = new Vector[width];
        Arrays.setAll(
                columns,
                at -> Vector.concat(
                        batches.stream().map(batch -> columnOf.apply(batch, at)).toList()));
        return columns;
    }

    /** The same columns, each of which is also the given raw field, unless that is -1. */
    @Internal
    public Batch alsoIn(RawFields raw, int[] fieldOfColumn) {
        Batch both =
                new Batch(size, columns.clone(), new RawFields[] {raw}, new int[width()], fieldOfColumn, null, origins);
        for (int at = 0; at < columns.length; at++) {
            both.rawOf[at] = fieldOfColumn[at] < 0 ? -1 : 0;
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
        Vector taken = rawFields(index).column(fieldOf[index]);
        columns[index] = taken;
        return taken;
    }

    private RawFields rawFields(int column) {
        return requireNonNull(raws[rawOf[column]]);
    }

    /**
     * The longest run of columns from this one on that are raw fields of the stream's types. Null if there is none that
     * pays: a single column is better taken if it is at hand, and a few are not worth finding among many that are gone.
     */
    @Internal
    public @Nullable RawFields rawFieldsAt(int column, List<Type> types, Predicate<RawFields> suits) {
        if (rawOf[column] < 0 || !suits.test(rawFields(column))) {
            return null;
        }
        int length = runLength(column, types);
        boolean pays = length >= (columns[column] == null ? 1 : 2)
                && 2 * columnsIn(rawOf[column]) >= rawFields(column).width();
        return pays ? rawFields(column).part(fieldOf[column], fieldOf[column] + length) : null;
    }

    private int runLength(int first, List<Type> types) {
        RawFields raw = rawFields(first);
        int end = first;
        while (end < width()
                && rawOf[end] == rawOf[first]
                && fieldOf[end] - end == fieldOf[first] - first
                && raw.type(fieldOf[end]).equals(types.get(end))) {
            end++;
        }
        return end - first;
    }

    private int columnsIn(int raw) {
        int count = 0;
        for (int other : rawOf) {
            count += other == raw ? 1 : 0;
        }
        return count;
    }

    public Batch select(int[] indexes) {
        Batch selected = new Batch(size, indexes.length, raws.length, origins);
        boolean[] taken = new boolean[width()];
        for (int at = 0; at < indexes.length; at++) {
            selected.place(at, this, indexes[at], 0);
            if (taken[indexes[at]]) {
                selected.columns[at] = column(indexes[at]);
                selected.rawOf[at] = -1;
            }
            taken[indexes[at]] = true;
        }
        return selected;
    }

    /** The columns from {@code from} up to {@code to}. */
    public Batch select(int from, int to) {
        Batch selected = new Batch(size, to - from, raws.length, origins);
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

    /** The rows for which the test holds, or this batch itself if that is all. Each row is tested once, in order. */
    public Batch filter(IntPredicate keeps) {
        int[] rows = new int[size];
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            count += keeps.test(row) ? 1 : 0;
        }
        return count == size ? this : gather(rows, count);
    }

    public Batch slice(int from, int to) {
        return from == 0 && to == size ? this : pick(to - from, values -> values.slice(from, to));
    }

    /** Raw fields are picked from once for all their columns, and those that nobody asks for stay raw. */
    private Batch pick(int count, UnaryOperator<Vector> picking) {
        Batch picked = new Batch(
                count, new Vector[width()], new RawFields[raws.length], rawOf, fieldOf, null, origins.pick(picking));
        for (int at = 0; at < raws.length; at++) {
            RawFields all = raws[at];
            picked.raws[at] = all == null ? null : all.with(picking.apply(all.rows()));
        }
        for (int at = 0; at < columns.length; at++) {
            if (rawOf[at] < 0 || rawFields(at).isInDemand(fieldOf[at])) {
                picked.columns[at] = picking.apply(column(at));
            }
        }
        return picked;
    }

    /** No less than the size of the values, counting shared bytes once for each row that has them. */
    public long valueBytes() {
        long total = (long) size * columns.length * Long.BYTES;
        boolean[] counted = new boolean[raws.length];
        for (int at = 0; at < columns.length; at++) {
            int raw = rawOf[at];
            if (raw < 0) {
                total += column(at).byteCount();
            } else {
                total += counted[raw] ? 0 : rawFields(at).mostValueBytes();
                counted[raw] = true;
            }
        }
        return total;
    }

    /**
     * The memory that holding this batch keeps alive, once every column has been asked for. That includes the columns
     * that other batches take out of its raw fields.
     */
    public long retainedBytes() {
        List<Vector> held = new ArrayList<>();
        int[] fieldsAtHand = new int[raws.length];
        for (int at = 0; at < columns.length; at++) {
            Vector atHand = columns[at];
            if (atHand != null) {
                held.add(atHand);
                if (rawOf[at] >= 0) {
                    fieldsAtHand[rawOf[at]]++;
                }
            }
        }
        long total = 64 + (long) size * origins.width() * Long.BYTES;
        for (int at = 0; at < raws.length; at++) {
            RawFields raw = raws[at];
            if (raw != null) {
                held.add(raw.rows());
                total += fieldsAtHand[at] < raw.width() ? raw.mostKeptBytes() : 0;
            }
        }
        if (keys != null) {
            held.add(keys.keys());
        }
        return total + Vector.retainedBytes(held);
    }

    /** The keys that {@link #withKeys} gave it, if they are of this encoding. */
    public @Nullable Vector keysOf(String encoding) {
        return keys != null && keys.encoding.equals(encoding) ? keys.keys : null;
    }

    /** The same rows, carrying their encoded keys until they are picked from or get other columns. */
    public Batch withKeys(String encoding, Vector encoded) {
        return new Batch(size, columns, raws, rawOf, fieldOf, new EncodedKeys(encoding, encoded), origins);
    }

    public Origins origins() {
        return origins;
    }

    public Batch with(Origins others) {
        return others.equals(origins) ? this : new Batch(size, columns, raws, rawOf, fieldOf, keys, others);
    }

    /** The sentence that ends a message about a row, after a space: where it began. Empty if that is not known. */
    public String whence(Schema schema, int row) {
        Batch one = slice(row, row + 1);
        String places = one.origins.describe(schema, one);
        return places.isEmpty() ? "" : " The row is from " + places + ".";
    }
}
