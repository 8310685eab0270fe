package dev.tributary.jdbc.read;

import dev.tributary.data.Batch;
import dev.tributary.data.RowFault;
import dev.tributary.data.Type;
import dev.tributary.data.Vector;
import dev.tributary.diagnostic.ErrorCode;
import java.util.List;

/** Turns faults into rows and back, so that they can be spilled and sorted. */
public final class FaultRows {
    /** The number of the faulty row, and then the column, the code, the message and the value. */
    public static final List<Type> TYPES = List.of(Type.INT64, Type.INT32, Type.STRING, Type.STRING, Type.STRING);

    private final BatchBuffer buffer = new BatchBuffer(TYPES.size());

    /** Adds a fault for each value that is missing. */
    public static void addForNulls(Vector values, int column, String message, List<RowFault> faults) {
        for (int row = 0; values.mayHaveNulls() && row < values.size(); row++) {
            if (values.isNull(row)) {
                faults.add(new RowFault(row, column, ErrorCode.REQUIRED, message, null));
            }
        }
    }

    public void add(long row, RowFault fault) {
        buffer.column(0).appendLong(row);
        buffer.column(1).appendLong(fault.column());
        buffer.column(2).appendString(fault.code().name());
        buffer.column(3).appendString(fault.message());
        if (fault.value() == null) {
            buffer.column(4).appendNull();
        } else {
            buffer.column(4).appendString(fault.value());
        }
    }

    public BatchBuffer buffer() {
        return buffer;
    }

    /** The fault at that place, in a batch whose first row has the number {@code first}. */
    public static RowFault read(Batch faults, int at, long first) {
        return new RowFault(
                (int) (faults.column(0).getLong(at) - first),
                (int) faults.column(1).getLong(at),
                ErrorCode.valueOf(faults.column(2).getString(at)),
                faults.column(3).getString(at),
                faults.column(4).isNull(at) ? null : faults.column(4).getString(at));
    }
}
