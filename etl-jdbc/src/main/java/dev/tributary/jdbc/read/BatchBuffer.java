package dev.tributary.jdbc.read;

import dev.tributary.data.Batch;
import dev.tributary.data.VectorBuilder;
import dev.tributary.runtime.Limits;
import java.util.Arrays;

/** Rows that are put together value by value, and taken as batches. */
public final class BatchBuffer {
    private final VectorBuilder[] columns;

    public BatchBuffer(int width) {
        columns = new VectorBuilder[width];
        clear();
    }

    public VectorBuilder column(int index) {
        return columns[index];
    }

    public boolean isEmpty() {
        return columns[0].size() == 0;
    }

    public boolean isFull(Limits limits) {
        long bytes = 0;
        for (VectorBuilder column : columns) {
            bytes += column.byteCount();
        }
        return columns[0].size() >= limits.batchRows() || bytes >= limits.batchBytes();
    }

    public Batch take() {
        Batch rows = Batch.of(columns[0].size(), columns);
        clear();
        return rows;
    }

    private void clear() {
        Arrays.setAll(columns, column -> new VectorBuilder(64));
    }
}
