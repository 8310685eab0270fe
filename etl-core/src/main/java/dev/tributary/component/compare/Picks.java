package dev.tributary.component.compare;

import dev.tributary.data.Batch;
import dev.tributary.data.Vector;

/** Some rows of a batch, each at most once. */
final class Picks {
    private final Batch batch;
    private final int[] rows;
    private int count;

    Picks(Batch batch) {
        this.batch = batch;
        rows = new int[batch.size()];
    }

    void add(int row) {
        rows[count++] = row;
    }

    int size() {
        return count;
    }

    /** Where a picked row is in the batch. */
    int row(int pick) {
        return rows[pick];
    }

    /** Of the same batch. */
    Picks none() {
        return new Picks(batch);
    }

    Vector column(int index) {
        return count == batch.size() ? batch.column(index) : batch.column(index).gather(rows, count);
    }

    Batch rows() {
        return count == batch.size() ? batch : batch.gather(rows, count);
    }
}
