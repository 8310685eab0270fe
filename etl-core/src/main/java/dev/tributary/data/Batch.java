package dev.tributary.data;

import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Some rows of a stream, by column. Immutable, so one batch serves every consumer and thread. */
public final class Batch {
    private final int size;
    private final Vector[] columns;
    private volatile long valueBytes = -1;

    public Batch(int size, Vector... columns) {
        this.size = size;
        this.columns = columns;
    }

    /** Copies the batches, which have the same columns, into one that shares no memory with them. */
    public static Batch concat(List<Batch> batches) {
        int rows = batches.stream().mapToInt(Batch::size).sum();
        Vector[] columns = new Vector[batches.get(0).width()];
        for (int column = 0; column < columns.length; column++) {
            VectorBuilder builder = new VectorBuilder(rows);
            for (Batch batch : batches) {
                for (int row = 0; row < batch.size; row++) {
                    builder.appendFrom(batch.columns[column], row);
                }
            }
            columns[column] = builder.build();
        }
        return new Batch(rows, columns);
    }

    public int size() {
        return size;
    }

    public int width() {
        return columns.length;
    }

    public Vector column(int index) {
        return columns[index];
    }

    public Batch select(int[] indexes) {
        Vector[] selected = new Vector[indexes.length];
        for (int at = 0; at < indexes.length; at++) {
            selected[at] = columns[indexes[at]];
        }
        return new Batch(size, selected);
    }

    /** These columns, and then those of {@code more}, which has as many rows. */
    public Batch plus(Batch more) {
        Vector[] all = Arrays.copyOf(columns, columns.length + more.columns.length);
        System.arraycopy(more.columns, 0, all, columns.length, more.columns.length);
        return new Batch(size, all);
    }

    /** Picks the first {@code count} of {@code rows}; -1 picks a row of NULLs. */
    public Batch gather(int[] rows, int count) {
        Vector[] picked = new Vector[columns.length];
        for (int at = 0; at < picked.length; at++) {
            picked[at] = columns[at].gather(rows, count);
        }
        return new Batch(count, picked);
    }

    public Batch slice(int from, int to) {
        if (from == 0 && to == size) {
            return this;
        }
        Vector[] sliced = new Vector[columns.length];
        for (int at = 0; at < sliced.length; at++) {
            sliced[at] = columns[at].slice(from, to);
        }
        return new Batch(to - from, sliced);
    }

    /** The size of the values, counting shared bytes once for each row that has them. */
    public long valueBytes() {
        if (valueBytes < 0) {
            long total = (long) size * columns.length * Long.BYTES;
            for (Vector column : columns) {
                total += column.byteCount();
            }
            valueBytes = total;
        }
        return valueBytes;
    }

    /** The memory that holding this batch keeps alive. */
    public long retainedBytes() {
        Set<byte[]> counted = Collections.newSetFromMap(new IdentityHashMap<>());
        long total = 64;
        for (Vector column : columns) {
            total += column.ownBytes() + (counted.add(column.bytes()) ? column.bytes().length : 0);
        }
        return total;
    }
}
