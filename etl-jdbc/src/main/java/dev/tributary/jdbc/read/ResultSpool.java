package dev.tributary.jdbc.read;

import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.jdbc.read.ResultBatches.Fetched;
import dev.tributary.runtime.Resources;
import dev.tributary.runtime.spill.Spool;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows that were fetched before they were wanted, with their faults. Both go to disk when memory is short. */
final class ResultSpool implements AutoCloseable {
    private final Spool rows;
    private final Spool faults;
    private final Deque<Boolean> hasFaults = new ArrayDeque<>();

    ResultSpool(List<Type> types, Resources resources) {
        rows = new Spool(types, resources);
        faults = new Spool(FaultRows.TYPES, resources);
    }

    void add(ResultBatches.Converted converted) {
        rows.add(converted.rows());
        hasFaults.add(!converted.faults().isEmpty());
        if (hasFaults.getLast()) {
            FaultRows found = new FaultRows();
            converted.faults().forEach(fault -> found.add(fault.row(), fault));
            faults.add(found.buffer().take());
        }
    }

    /** Null at the end. */
    @Nullable
    Fetched next() {
        Batch batch = rows.poll();
        if (batch == null) {
            return null;
        }
        Batch packed = hasFaults.remove() ? faults.poll() : null;
        List<RowFault> found = new ArrayList<>();
        for (int at = 0; packed != null && at < packed.size(); at++) {
            found.add(FaultRows.read(packed, at, 0));
        }
        return new Fetched(batch.retainedBytes(), () -> new ResultBatches.Converted(batch, found));
    }

    @Override
    public void close() {
        rows.close();
        faults.close();
    }
}
