package dev.tributary.spark.shuffle;

import dev.tributary.data.Batch;
import dev.tributary.data.Type;
import dev.tributary.data.Words;
import dev.tributary.runtime.spill.RowBlock;
import dev.tributary.runtime.spill.RowLayout;
import dev.tributary.spark.cluster.TaskLimits;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Deals packed rows out to a block for each partition, without taking them apart. */
final class Scatter {
    private final RowLayout layout;
    private final int blockBytes;
    private final int blockRows;
    private final byte[][] buffers;
    private final int[] lengths;
    private final int[] rows;
    private final Queue<Shuffle.Parcel> full = new ArrayDeque<>();

    /** Says where the rows of a batch go. */
    interface Router {
        /** {@code send} takes a row's index and a partition. The rows must come in order, and one may go to several or none. */
        void route(Batch batch, Sender send);
    }

    interface Sender {
        void send(int row, int target);
    }

    private Scatter(List<Type> types, int targets, TaskLimits limits) {
        layout = new RowLayout(types);
        // With thousands of partitions, the blocks that are being filled must still fit in some tens of megabytes.
        blockBytes = Math.min(limits.batchBytes(), Math.max(4 << 10, (32 << 20) / targets));
        blockRows = limits.batchRows();
        buffers = new byte[targets][0];
        lengths = new int[targets];
        rows = new int[targets];
    }

    static Iterator<Shuffle.Parcel> of(
            Iterator<RowBlock> blocks, List<Type> types, int targets, TaskLimits limits, Router router) {
        Scatter scatter = new Scatter(types, targets, limits);
        return Shuffle.untilNull(() -> scatter.next(blocks, router));
    }

    private Shuffle.@Nullable Parcel next(Iterator<RowBlock> blocks, Router router) {
        while (full.isEmpty() && blocks.hasNext()) {
            deal(blocks.next(), router);
        }
        if (full.isEmpty()) {
            for (int target = 0; target < rows.length; target++) {
                flush(target);
            }
        }
        return full.poll();
    }

    private void deal(RowBlock block, Router router) {
        int[] starts = new int[block.rows() + 1];
        for (int row = 0; row < block.rows(); row++) {
            starts[row + 1] = starts[row] + layout.rowLength(block.bytes(), starts[row]);
        }
        router.route(
                layout.unpack(block),
                (row, target) -> append(block.bytes(), starts[row], starts[row + 1] - starts[row], target));
    }

    private void append(byte[] from, int start, int length, int target) {
        if (lengths[target] + length > blockBytes || rows[target] == blockRows) {
            flush(target);
        }
        if (lengths[target] + length > buffers[target].length) {
            int doubled = Math.min(blockBytes, 2 * buffers[target].length);
            buffers[target] = Arrays.copyOf(buffers[target], Math.max(lengths[target] + length, doubled));
        }
        System.arraycopy(from, start, buffers[target], lengths[target], length);
        lengths[target] += length;
        rows[target]++;
    }

    private void flush(int target) {
        if (rows[target] > 0) {
            byte[] bytes = Arrays.copyOf(buffers[target], lengths[target] + Words.PADDING);
            full.add(new Shuffle.Parcel(target, new RowBlock(bytes, lengths[target], rows[target])));
            buffers[target] = buffers[target].length > blockBytes ? new byte[0] : buffers[target];
            lengths[target] = 0;
            rows[target] = 0;
        }
    }
}
