package dev.tributary.component.aggregate.fold;

import dev.tributary.data.Batch;
import dev.tributary.data.Vector;
import dev.tributary.data.key.KeyEncoder;
import dev.tributary.data.key.Keys;

/**
 * Rows on their way to a table.
 *
 * @param encoded what {@link #encode} gives, or no columns: a dense table needs none
 */
record Keyed(Batch rows, Batch encoded) {
    static final int WIDTH = 2;

    Keyed(Batch rows) {
        this(rows, new Batch(rows.size()));
    }

    /** Each row's key and the hash of that, taken while the key is still in the cache. */
    static Batch encode(Batch rows, KeyEncoder encoder) {
        Vector keys = encoder.encode(rows);
        long[] hashes = new long[rows.size()];
        for (int row = 0; row < hashes.length; row++) {
            hashes[row] = Keys.hash(keys.bytes(), keys.start(row), keys.length(row));
        }
        return new Batch(rows.size(), keys, new Vector(rows.size(), hashes, null));
    }

    Keyed withKeys(KeyEncoder encoder) {
        return encoded.width() == WIDTH ? this : new Keyed(rows, encode(rows, encoder));
    }

    Vector keys() {
        return encoded.column(0);
    }

    Vector hashes() {
        return encoded.column(1);
    }

    Keyed gather(int[] chosen, int count) {
        return new Keyed(rows.gather(chosen, count), encoded.gather(chosen, count));
    }
}
