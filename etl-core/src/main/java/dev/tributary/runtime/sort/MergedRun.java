package dev.tributary.runtime.sort;

import dev.tributary.data.Keys;
import dev.tributary.data.Words;
import dev.tributary.runtime.Limits;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.WorkAhead;
import dev.tributary.runtime.spill.RowBlock;
import dev.tributary.runtime.spill.RowLayout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Merges runs through a heap. Equal keys keep the order of their runs, which makes the whole sort stable. */
final class MergedRun implements Run, AutoCloseable {
    /** Each run has the block that is being read, and the next one loading. */
    static final int BLOCKS_PER_RUN = 2;

    private final RowLayout layout;
    private final int shared;
    private final Limits limits;
    private final List<Cursor> cursors = new ArrayList<>();
    private final Cursor[] heap;
    private int heapSize;

    /** All the keys agree for {@code shared} bytes. */
    MergedRun(List<? extends Run> runs, int shared, RowLayout layout, Resources resources) {
        this.layout = layout;
        this.shared = shared;
        limits = resources.limits();
        runs.forEach(run -> cursors.add(new Cursor(run, cursors.size(), resources.workAhead())));
        heap = new Cursor[runs.size()];
        for (Cursor cursor : cursors) {
            if (cursor.nextBlock()) {
                heap[heapSize++] = cursor;
            }
        }
        for (int parent = heapSize / 2 - 1; parent >= 0; parent--) {
            siftDown(parent);
        }
    }

    @Override
    public @Nullable Loader next() {
        if (heapSize == 0) {
            return null;
        }
        int room = Math.max(limits.batchBytes(), heap[0].rowLength);
        byte[] out = new byte[room + Words.PADDING];
        int length = 0;
        int rows = 0;
        for (; heapSize > 0 && rows < limits.batchRows() && heap[0].rowLength <= room - length; rows++) {
            length += moveLeast(out, length);
        }
        RowBlock block = new RowBlock(out, length, rows);
        return new Loader(length, () -> block);
    }

    private int moveLeast(byte[] out, int at) {
        Cursor least = heap[0];
        int length = least.rowLength;
        System.arraycopy(least.bytes, least.row, out, at, length);
        if (!least.nextRow()) {
            heap[0] = heap[--heapSize];
        }
        siftDown(0);
        return length;
    }

    private void siftDown(int from) {
        Cursor sinking = heap[from];
        int at = from;
        for (int child = 2 * at + 1; child < heapSize; at = child, child = 2 * at + 1) {
            if (child + 1 < heapSize && heap[child + 1].isBefore(heap[child])) {
                child++;
            }
            if (sinking.isBefore(heap[child])) {
                break;
            }
            heap[at] = heap[child];
        }
        heap[at] = sinking;
    }

    /** Waits for the blocks that are loading. */
    void settle() {
        cursors.forEach(cursor -> cursor.loading.settle());
    }

    @Override
    public void close() {
        cursors.forEach(cursor -> cursor.loading.close());
    }

    private final class Cursor {
        private final Run run;
        private final int rank;
        private final WorkAhead<RowBlock> loading;
        private byte[] bytes = new byte[0];
        private int end;
        private int row;
        private int rowLength;
        private long firstWord;

        Cursor(Run run, int rank, WorkAhead<RowBlock> loading) {
            this.run = run;
            this.rank = rank;
            this.loading = loading;
            loadAhead();
        }

        boolean nextRow() {
            row += rowLength;
            if (row == end) {
                return nextBlock();
            }
            readRow();
            return true;
        }

        boolean nextBlock() {
            if (loading.isEmpty()) {
                return false;
            }
            RowBlock block = loading.take();
            loadAhead();
            bytes = block.bytes();
            end = block.length();
            row = 0;
            readRow();
            return true;
        }

        boolean isBefore(Cursor other) {
            if (firstWord != other.firstWord) {
                return firstWord < other.firstWord;
            }
            int key = layout.firstBytesOffset() + shared;
            int order = Keys.compare(
                    bytes, row + key, layout.firstBytesLength(bytes, row) - shared, other.bytes, other.row + key);
            return order == 0 ? rank < other.rank : order < 0;
        }

        private void readRow() {
            rowLength = layout.rowLength(bytes, row);
            firstWord = RadixSort.wordAt(bytes, row + layout.firstBytesOffset() + shared);
        }

        private void loadAhead() {
            Loader loader = run.next();
            if (loader != null) {
                loading.submit(loader.length(), loader.block());
            }
        }
    }
}
