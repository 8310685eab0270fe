package dev.tributary.component.compare;

import dev.tributary.data.Batch;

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

    Batch rows() {
        return count == batch.size() ? batch : batch.gather(rows, count);
    }
}
