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

    /** Those of the picks whose mark is as wanted. */
    Picks where(boolean[] marks, boolean wanted) {
        Picks some = new Picks(batch);
        for (int pick = 0; pick < count; pick++) {
            if (marks[pick] == wanted) {
                some.add(rows[pick]);
            }
        }
        return some;
    }

    Vector column(int index) {
        return count == batch.size() ? batch.column(index) : batch.column(index).gather(rows, count);
    }

    Batch rows() {
        return count == batch.size() ? batch : batch.gather(rows, count);
    }
}
