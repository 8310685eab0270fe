package dev.tributary.component.aggregate.group;

import dev.tributary.data.Batch;
import dev.tributary.data.Vector;
import dev.tributary.data.key.KeyEncoder;
import dev.tributary.data.key.Keys;

/**
 * Rows on their way to a table.
 *
 * @param encoded what {@link #encode} gives, or no columns: a dense table needs none
 */
public record HashedRows(Batch rows, Batch encoded) {
    public static final int WIDTH = 2;

    public HashedRows(Batch rows) {
        this(rows, new Batch(rows.size()));
    }

    /** Each row's key and the hash of that, taken while the key is still in the cache. */
    public static Batch encode(Batch rows, KeyEncoder encoder) {
        Vector keys = encoder.encode(rows);
        long[] hashes = new long[rows.size()];
        for (int row = 0; row < hashes.length; row++) {
            hashes[row] = Keys.hash(keys.bytes(), keys.start(row), keys.length(row));
        }
        return new Batch(rows.size(), keys, new Vector(rows.size(), hashes, null));
    }

    public HashedRows withKeys(KeyEncoder encoder) {
        return encoded.width() == WIDTH ? this : new HashedRows(rows, encode(rows, encoder));
    }

    public Vector keys() {
        return encoded.column(0);
    }

    Vector hashes() {
        return encoded.column(1);
    }

    HashedRows gather(int[] chosen, int count) {
        return new HashedRows(rows.gather(chosen, count), encoded.gather(chosen, count));
    }
}
