package dev.tributary.runtime.sort;

import dev.tributary.runtime.Limits;
import dev.tributary.runtime.spill.RowBlock;
import org.jspecify.annotations.Nullable;

/** A run in memory. The rows never move: each block is fetched through the sorted references. */
final class MemoryRun implements SortedRun {

    private static final int FETCH_GROUP = 64;

    private final byte[][] slabs;
    private final long[] references;
    private final Limits limits;
    private int position;

    MemoryRun(byte[][] slabs, long[] references, Limits limits) {
        this.slabs = slabs;
        this.references = references;
        this.limits = limits;
    }

    @Override
    public @Nullable Loader next() {
        int from = position;
        int last = (int) Math.min(references.length, (long) from + limits.batchRows());
        int to = from;
        int length = 0;
        while (to < last && length < limits.batchBytes()) {
            length += RowReference.length(references[to++]);
        }
        position = to;
        int rows = to - from;
        int total = length;
        return rows == 0 ? null : new Loader(total, () -> fetch(from, RowBlock.allocate(total, rows)));
    }

    private RowBlock fetch(int from, RowBlock block) {
        int end = from + block.rows();
        for (int at = from, offset = 0; at < end; at += FETCH_GROUP) {
            int to = Math.min(end, at + FETCH_GROUP);
            // Stored in the block's padding only so that the reads are not optimised away.
            block.bytes()[block.length()] = touch(at, to);
            offset = copy(at, to, block.bytes(), offset);
        }
        return block;
    }

    /** Java has no prefetch. A loop of bare reads has the same effect: the cache misses of many rows overlap. */
    private byte touch(int from, int to) {
        byte seen = 0;
        for (int at = from; at < to; at++) {
            long reference = references[at];
            byte[] slab = slabs[RowReference.slab(reference)];
            int offset = RowReference.offset(reference);
            seen |= (byte) (slab[offset] | slab[offset + RowReference.length(reference) - 1]);
        }
        return seen;
    }

    private int copy(int from, int to, byte[] out, int start) {
        int offset = start;
        for (int at = from; at < to; at++) {
            long reference = references[at];
            int length = RowReference.length(reference);
            System.arraycopy(slabs[RowReference.slab(reference)], RowReference.offset(reference), out, offset, length);
            offset += length;
        }
        return offset;
    }
}
