package dev.tributary.component.errors;

import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Schema;
import dev.tributary.data.VectorBuilder;
import dev.tributary.diagnostic.Secrets;
import dev.tributary.runtime.OperatorContext;
import java.util.List;

/** Which rows of one batch go on, and which go to the error output. */
public final class Verdict {
    private final List<RowFault> rejected;
    private final Schema columns;
    private final Secrets secrets;
    private final int[] kept;

    Verdict(int size, List<RowFault> rejected, Schema columns, Secrets secrets) {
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
            int[] rows = rejected.stream().mapToInt(RowFault::row).toArray();
            context.emit(output, input.gather(rows, rows.length).plus(errorColumns()));
        }
    }

    /** {@link ErrorOptions#COLUMNS} for the rejected rows. */
    public Batch errorColumns() {
        VectorBuilder codes = new VectorBuilder(rejected.size());
        VectorBuilder names = new VectorBuilder(rejected.size());
        VectorBuilder messages = new VectorBuilder(rejected.size());
        for (RowFault fault : rejected) {
            codes.appendString(fault.code().toString());
            if (fault.column() == RowFault.WHOLE_ROW) {
                names.appendNull();
            } else {
                names.appendString(columns.column(fault.column()).name());
            }
            messages.appendString(secrets.hide(fault.message()));
        }
        return new Batch(rejected.size(), codes.build(), names.build(), messages.build());
    }
}
