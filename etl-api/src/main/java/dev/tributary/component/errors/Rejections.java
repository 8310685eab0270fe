package dev.tributary.component.errors;

import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.data.VectorBuilder;
import dev.tributary.diagnostic.Secrets;
import dev.tributary.runtime.OperatorContext;
import java.util.ArrayList;
import java.util.List;

/** Which rows of one batch go on, and which go to the error output. */
public final class Rejections {
    private final List<RowFault> rejected;
    private final Schema columns;
    private final Secrets secrets;
    private final int[] kept;

    Rejections(int size, List<RowFault> rejected, Schema columns, Secrets secrets) {
        this.rejected = rejected;
        this.columns = columns;
        this.secrets = secrets;
        kept = new int[rejected.isEmpty() ? 0 : size - rejected.size()];
        for (int row = 0, count = 0, passed = 0; count < kept.length; row++) {
            if (passed < rejected.size() && rejected.get(passed).row() == row) {
                passed++;
            } else {
                kept[count++] = row;
            }
        }
    }

    /** The first fault of each rejected row. */
    public List<RowFault> rejected() {
        return rejected;
    }

    /** The rows that go on, from the batch or from one that has a row for each of its own. */
    public Batch keep(Batch batch) {
        return rejected.isEmpty() ? batch : batch.gather(kept, kept.length);
    }

    /** Where a row of {@link #keep} was in the batch. */
    public int originalRow(int keptRow) {
        return rejected.isEmpty() ? keptRow : kept[keptRow];
    }

    /** Sends the rejected rows of a transform's or a destination's input to its error output. */
    public void emitRejected(Batch input, OperatorContext context, int output) {
        if (!rejected.isEmpty()) {
            context.emit(output, rejectedOf(input));
        }
    }

    /** The rejected rows of a batch, followed by {@link ErrorOptions#COLUMNS}. */
    public Batch rejectedOf(Batch batch) {
        int[] rows = rejected.stream().mapToInt(RowFault::row).toArray();
        return batch.gather(rows, rows.length).plus(errorColumns());
    }

    private Batch errorColumns() {
        List<RowFault> distinct = new ArrayList<>();
        int[] places = new int[rejected.size()];
        for (int at = 0; at < places.length; at++) {
            if (at == 0 || !isAlike(rejected.get(at), rejected.get(at - 1))) {
                distinct.add(rejected.get(at));
            }
            places[at] = distinct.size() - 1;
        }
        return describe(distinct).gather(places, places.length);
    }

    private static boolean isAlike(RowFault one, RowFault other) {
        return one.code() == other.code()
                && one.column() == other.column()
                && one.message().equals(other.message());
    }

    private Batch describe(List<RowFault> faults) {
        VectorBuilder codes = new VectorBuilder(faults.size());
        VectorBuilder names = new VectorBuilder(faults.size());
        VectorBuilder messages = new VectorBuilder(faults.size());
        for (RowFault fault : faults) {
            codes.appendString(fault.code().toString());
            if (fault.column() == RowFault.WHOLE_ROW) {
                names.appendNull();
            } else {
                names.appendString(columns.column(fault.column()).name());
            }
            messages.appendString(secrets.hide(fault.message()));
        }
        return Batch.of(faults.size(), codes, names, messages);
    }
}
